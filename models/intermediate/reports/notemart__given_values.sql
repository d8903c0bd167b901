with reference_values as not materialized (select * from {{ ref('notemart__reference_values') }}),

reports as (select * from {{ ref('notemart__report_notes') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }}),

listed as (
    select
        reports.note_id,
        fields.*
    from reports
    inner join fields on reports.report = fields.report
    where reports.note_id in (select reference_values.note_id from reference_values)
),

-- For a listed note, a field without a row is not stated.
written as (
    select
        listed.*,
        reference_values._file,
        lower(reference_values.value) as value
    from listed
    left join reference_values on listed.note_id = reference_values.note_id and listed.field = reference_values.field
    where reference_values.value is distinct from '?'
),

-- A number as it reads with a decimal point and with a decimal comma, where its separators allow that.
readings as (
    select
        *,
        if(
            regexp_full_match(value, '[+-]?[1-9]\d{0,2}((,\d\d)*,\d{3}|([, '']\d{3})+)(\.\d+)?'),
            regexp_replace(value, '[, '']', '', 'g'),
            value
        ) as with_point,
        if(
            regexp_full_match(value, '[+-]?([1-9]\d{0,2}([. '']\d{3})+|\d+)(,\d+)?'),
            replace(regexp_replace(value, '[. '']', '', 'g'), ',', '.'),
            null
        ) as with_comma
    from written
),

-- 1,200 and 1.200 can be read both ways. As in reports, the decimal point wins unless only the comma is plausible.
chosen as (
    select
        *,
        case
            when try_cast(with_point as double) between lowest and highest then with_point
            when try_cast(with_comma as double) between lowest and highest then with_comma
            when try_cast(with_point as double) is null then coalesce(with_comma, with_point)
            else with_point
        end as digits
    from readings
)

select distinct
    note_id,
    report,
    field,
    is_number,
    _file,
    coalesce(if(is_number, digits, regexp_replace(value, '[\s-]+([a-z])', '_\1', 'g')), default_value) as value_text,
    try_cast(digits as double) as value_number,
    value is null or if(is_number, coalesce(isfinite(value_number), false), list_contains(classes, value_text))
        as is_valid
from chosen
