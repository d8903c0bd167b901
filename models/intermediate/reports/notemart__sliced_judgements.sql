{{ config(materialized='view') }}

with report_cases as (select * from {{ ref('notemart__report_cases') }}),

report_notes as (select * from {{ ref('notemart__report_notes') }}),

judgements as (select * from {{ ref('notemart__value_judgements') }}),

notes as (select * from {{ ref('notemart__notes') }}),

cases as (select * from {{ ref('notemart__cases') }}),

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
),

patients as (
    select
        notes.note_id,
        coalesce(min(cases.patient_id), min(notes.patient_id), notes.note_id) as patient_id
    from notes
    left join report_cases on notes.note_id = report_cases.note_id
    left join cases on report_cases.case_id = cases.case_id
    group by notes.note_id
)

select
    judgements.* exclude (field),
    unnest([judgements.field, 'all']) as field,
    slices.slice,
    patients.patient_id
from judgements
inner join slices on judgements.note_id = slices.note_id
inner join patients on judgements.note_id = patients.note_id
