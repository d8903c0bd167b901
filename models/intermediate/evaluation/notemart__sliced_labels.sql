{{ config(materialized='view') }}

with labels as (select * from {{ ref('notemart__task_labels') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

slices as (select * from {{ ref('notemart__case_slices') }})

select
    labels.task,
    labels.case_id,
    labels.patient_id,
    labels.label,
    labels.weight,
    labels.read_weight,
    labels.stratum,
    labels.prior,
    if(slices.slice = 'all', designs.slice, slices.slice) as slice,
    -- The intervals of a stratified sample hold however few its events. A subgroup must still have enough.
    slices.slice = 'all' and labels.stratum is not null as waives_min_events
from labels
inner join designs on labels.task = designs.task
inner join slices on labels.case_id = slices.case_id
where (labels.read_weight is not null or labels.stratum is not null) and 'all' in (designs.slice, slices.slice)
