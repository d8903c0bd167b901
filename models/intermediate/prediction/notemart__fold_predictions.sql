{{ config(materialized='view') }}

with scores as (select * from {{ ref('notemart__scores') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

rescaled as (select * from {{ ref('notemart__rescaled_scores') }})

select
    scores.* exclude (threshold, chosen),  -- noqa: RF02
    labels.patient_id,
    labels.label,
    labels.corrected_label,
    labels.weight,
    labels.stratum,
    coalesce(rescaled.ranking_score, scores.score) as ranking_score
from scores
inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
left join rescaled on {{ notemart.same('scores', 'rescaled', ['task', 'model', 'repeat', 'class', 'case_id']) }}
where scores.fold is not null and labels.label is not null
