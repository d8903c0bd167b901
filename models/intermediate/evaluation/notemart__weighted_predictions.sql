{{ config(materialized='view') }}

with scores as (select * from {{ ref('notemart__scores') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

weighted_tasks as (
    select task from labels
    group by task
    having {{ notemart.is_uneven('weight') }}
),

-- The judged charts, and the unread cases of their strata. Weights without strata make one stratum.
cases as (
    select labels.* from labels
    semi join weighted_tasks on labels.task = weighted_tasks.task
    where labels.weight is not null or (labels.stratum is not null and labels.read_weight is null)
    qualify count(labels.weight) over (partition by labels.task, labels.stratum) > 0
)

select
    cases.task,
    scores.model::varchar as model,
    scores.class::varchar as class,
    cases.case_id,
    cases.patient_id,
    cases.prior,
    cases.weight as read_weight,
    cases.label,
    scores.predicted,
    scores.score,
    coalesce(cases.stratum, '') as stratum
from scores
inner join cases on scores.task = cases.task and scores.case_id = cases.case_id
where scores.repeat = 1 and scores.class is not null and isfinite(scores.score)
