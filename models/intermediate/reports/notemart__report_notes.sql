{{ config(materialized='view') }}

with study_report_fields as (select * from {{ ref('notemart__study_report_fields') }}),

notes as (select * from {{ ref('notemart__notes') }}),

fields as (
    select distinct
        report,
        report_type,
        note_types
    from study_report_fields
)

select
    notes.note_id,
    fields.report,
    fields.report_type,
    notes.text
from notes
inner join fields on list_contains(fields.note_types, notes.note_type) or len(fields.note_types) = 0
where coalesce(notes.plain_length, notes.text_length) > 0
