{{ config(materialized='view') }}

with labels as (select * from {{ ref('notemart__pooled_slices') }}),

designs as (select * from {{ ref('notemart__task_designs') }})

select
    labels.task,
    labels.case_id,
    labels.patient_id,
    labels.label,
    labels.weight,
    labels.read_weight,
    labels.stratum,
    labels.prior,
    if(labels.slice = 'all', designs.slice, labels.slice) as slice,
    -- The intervals of a stratified sample hold however few its events. A subgroup must still have enough.
    labels.slice = 'all' and labels.stratum is not null as waives_min_events
from labels
inner join designs on labels.task = designs.task
where (labels.read_weight is not null or labels.stratum is not null) and 'all' in (designs.slice, labels.slice)
