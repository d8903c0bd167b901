{{ config(materialized='view') }}

with scores as (select * from {{ ref('notemart__retrained_scores') }}),

labels as (select * from {{ ref('notemart__sliced_labels') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

attributes as (select * from {{ ref('notemart__case_attributes') }}),

pools as (select * from {{ ref('notemart__pooled_sites') }})

select
    labels.* exclude (waives_min_events),  -- noqa: RF02
    scores.model::varchar as model,
    scores.class::varchar as class,
    scores.design,
    scores.score,
    scores.score_kind,
    scores.predicted,
    coalesce(scores.trained_on, 'earlier cases') as trained_on,
    if(scores.design = 'temporal', 'later cases', coalesce(pools.pool, attributes.value)) as tested_on
from scores
inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
inner join designs on scores.task = designs.task
left join attributes on scores.case_id = attributes.case_id and attributes.name = 'site'
left join pools on scores.task = pools.task and attributes.value = pools.site
where
    scores.design != 'learning_curve'
    and labels.label is not null
    and (scores.design = 'temporal' or labels.slice = designs.slice)
