{{ config(materialized='view') }}

with labels as (select * from {{ ref('notemart__labels') }}),

read_label_corrections as (select * from {{ ref('notemart__read_label_corrections') }}),

sample_verdicts as (select * from {{ ref('notemart__sample_verdicts') }}),

study_tasks as (select * from {{ ref('notemart__study_tasks') }}),

listed_cases as (select * from {{ ref('notemart__listed_cases') }}),

notes as (select * from {{ ref('notemart__notes') }}),

labelled as (
    select case_id from labels
    union
    select case_id from read_label_corrections
    union
    select case_id from sample_verdicts
),

derived_tasks as (
    select task from study_tasks
    where coalesce(label_rule, label_kdigo) is not null or label_reference
),

cases as (
    select case_id from listed_cases
    where
        not has_patient_id
        and (case_id in (select labelled.case_id from labelled) or exists (select 1 from derived_tasks))
)

select
    notes.case_id,
    string_agg(coalesce(notes.plain_text, notes.text), e'\n' order by notes.note_id) as text
from notes
semi join cases on notes.case_id = cases.case_id
where notes.text is not null
group by notes.case_id
