{{ config(materialized='view') }}

with predictions as (select * from {{ ref('notemart__fold_predictions') }}),

labels as (select * from {{ ref('notemart__sliced_labels') }})

select
    predictions.*,
    labels.slice,
    labels.waives_min_events
from predictions
inner join labels on predictions.task = labels.task and predictions.case_id = labels.case_id
