{{ config(materialized='view') }}

with judgements as (select * from {{ ref('notemart__sliced_judgements') }})

select
    report,
    field,
    method,
    slice,
    patient_id,
    count(*) filter (where outcome = 'correct') as correct,
    count(*) filter (where outcome in ('correct', 'incorrect', 'missed')) as true_values,
    count(*) filter (where outcome in ('correct', 'incorrect', 'invented')) as read_values
from judgements
group by report, field, method, slice, patient_id
