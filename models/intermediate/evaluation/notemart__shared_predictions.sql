{{ config(materialized='view') }}

with predictions as not materialized (select * from {{ ref('notemart__fold_predictions') }}),

pairs as (select * from {{ ref('notemart__model_pairs') }}),

partial_pairs as (
    select
        task,
        model_a,
        model_b,
        unnest([model_a, model_b]) as model
    from pairs
    where not both_score_all
)

-- Where a model lacks scores for some cases, its rival is measured again on just the cases that both have.
select
    predictions.*,
    partial_pairs.model_a,
    partial_pairs.model_b
from predictions
inner join partial_pairs on predictions.task = partial_pairs.task and predictions.model = partial_pairs.model
qualify count(*) over (
    partition by
        predictions.task, partial_pairs.model_a, partial_pairs.model_b,
        predictions.repeat, predictions.case_id, predictions.class
) = 2
