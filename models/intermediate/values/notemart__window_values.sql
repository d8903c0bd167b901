{{ config(materialized='view') }}

with needs as (select * from {{ ref('notemart__study_value_needs') }}),

given as not materialized (select * from {{ ref('notemart__measurements') }}),

measurements as not materialized (select * from {{ ref('notemart__case_measurements') }}),

reports as not materialized (select * from {{ ref('notemart__report_notes') }}),

notes as not materialized (select * from {{ ref('notemart__case_notes') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }}),

dated_values as (
    select
        measurements.case_id,
        measurements.index_at,
        'measurements' as source,
        measurements.name as name_key,
        measurements.written_name as name,
        null as note_id,
        measurements.measured_at as dated_at,
        measurements.measured_at_utc as ordered_at,
        measurements.source as origin,
        measurements.value,
        coalesce(measurements.unit, '') as unit,
        measurements.not_a_number
    from measurements
    where
        measurements.case_id is not null
        and (measurements.value is not null or measurements.not_a_number is not null)

    union all

    -- Reports are extracted only once the study's checks have passed, and those read these rows.
    select
        notes.case_id,
        notes.index_at,
        fields.report as source,
        fields.field as name_key,
        fields.field as name,
        notes.note_id,
        notes.written_at as dated_at,
        notes.written_at as ordered_at,
        -- Without a time, nothing shows that two notes are copies.
        if(notes.written_at is null, notes.note_id, null) as origin,
        null as value,
        coalesce(fields.unit, '') as unit,
        null as not_a_number
    from reports
    inner join notes on reports.note_id = notes.note_id
    inner join fields on reports.report = fields.report
    where notes.case_id is not null
),

all_names as (
    select distinct
        'measurements' as source,
        name as name_key
    from given
    union all
    select
        report as source,
        field as name_key
    from fields
),

wanted as (
    select distinct
        needs.window_key,
        needs.source,
        needs.predict_at,
        needs.window_hours,
        needs.known_beforehand,
        all_names.name_key
    from needs
    inner join all_names on needs.source = all_names.source and coalesce(needs.name_key = all_names.name_key, true)
),

placed as (
    select
        dated_values.*,
        wanted.window_key,
        wanted.predict_at,
        wanted.window_hours,
        wanted.known_beforehand,
        {{ notemart.hours_after('dated_values.index_at', 'wanted.predict_at') }} as moment,
        {{ notemart.hours_after('dated_values.index_at', '(wanted.predict_at - wanted.window_hours)') }} as opens_at
    from dated_values
    inner join wanted on dated_values.source = wanted.source and dated_values.name_key = wanted.name_key
)

select
    window_key,
    case_id,
    source,
    name_key,
    name,
    note_id,
    ordered_at,
    origin,
    value,
    unit,
    case
        when not_a_number is not null then not_a_number
        when window_hours is null then null
        when predict_at != 0 and index_at is null then 'its case has no index_at'
        when (dated_at is null or index_at is null) and not known_beforehand then 'undated'
        when not {{ notemart.is_known_by('dated_at', 'index_at', 'predict_at', 'known_beforehand') }}
            then 'no time, on the day of the prediction'
    end as left_out
from placed
-- The test is null for the whole record, and where a date is missing.
where coalesce(dated_at between opens_at and moment, true) or window_hours is null
