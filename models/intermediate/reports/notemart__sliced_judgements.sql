{{ config(materialized='view') }}

with report_cases as (select * from {{ ref('notemart__report_cases') }}),

report_notes as (select * from {{ ref('notemart__report_notes') }}),

judgements as (select * from {{ ref('notemart__value_judgements') }}),

patients as (select * from {{ ref('notemart__report_patients') }}),

slices as (
    select
        note_id,
        slice
    from report_cases
    union
    select
        note_id,
        'all' as slice
    from report_notes
)

select
    judgements.* exclude (field),
    unnest([judgements.field, 'all']) as field,
    slices.slice,
    patients.patient_id
from judgements
inner join slices on judgements.note_id = slices.note_id
inner join patients on judgements.note_id = patients.note_id
