{{ config(materialized='view') }}

with scores as (select * from {{ ref('notemart__retrained_scores') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

sites as (select * from {{ ref('notemart__case_attributes') }})

select
    scores.* exclude (threshold, chosen),  -- noqa: RF02
    labels.patient_id,
    labels.label,
    labels.weight,
    sites.value as tested_on
from scores
inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
left join sites on scores.case_id = sites.case_id and sites.name = 'site'
