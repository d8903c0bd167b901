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
),

-- Reports that were picked for their doubtful values stand for no others, so they are only in a slice of their own.
sliced as (
    select
        judgements.*,
        slices.slice
    from judgements
    inner join slices on judgements.note_id = slices.note_id
    where judgements.source != 'picked'
    union all
    select
        *,
        source as slice
    from judgements
    -- Without a sample, `given` would repeat `all`.
    qualify source != 'given' or bool_or(source = 'random_sample') over (partition by report)
)

select
    sliced.* exclude (field),
    unnest([sliced.field, 'all']) as field,
    patients.patient_id
from sliced
inner join patients on sliced.note_id = patients.note_id
