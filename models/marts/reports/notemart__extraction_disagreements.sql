with extracted_values as not materialized (select * from {{ ref('notemart__extracted_values') }}),

methods as (select * from {{ ref('notemart__study_methods') }}),

extracted as (
    select
        note_id,
        field,
        method,
        report,
        status,
        evidence,
        coalesce(value_text, value_number::varchar) as value
    from extracted_values
),

asked as (
    select distinct
        note_id,
        field
    from extracted
),

every_method as (
    select
        asked.note_id,
        asked.field,
        methods.method,
        extracted.value,
        extracted.status,
        extracted.evidence
    from asked
    cross join methods
    left join extracted
        on asked.note_id = extracted.note_id and asked.field = extracted.field and methods.method = extracted.method
    where methods.is_main
    window in_field as (partition by asked.note_id, asked.field)
    qualify
        count(distinct coalesce(extracted.value, '')) over in_field > 1
        or bool_or(extracted.status in ('conflict', 'implausible', 'unread')) over in_field
),

counted as (
    select
        *,
        count(distinct value) over (partition by note_id, field) as differing_values
    from every_method
)

select
    *,
    dense_rank() over (order by differing_values desc, note_id asc, field asc) as rank
from counted
