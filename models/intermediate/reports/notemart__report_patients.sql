with report_notes as (select * from {{ ref('notemart__report_notes') }}),

report_cases as (select * from {{ ref('notemart__report_cases') }}),

notes as (select * from {{ ref('notemart__notes') }}),

cases as (select * from {{ ref('notemart__cases') }})

select
    notes.note_id,
    coalesce(min(cases.patient_id), min(notes.patient_id), notes.note_id) as patient_id
from notes
left join report_cases on notes.note_id = report_cases.note_id
left join cases on report_cases.case_id = cases.case_id
where notes.note_id in (select report_notes.note_id from report_notes)
group by notes.note_id
