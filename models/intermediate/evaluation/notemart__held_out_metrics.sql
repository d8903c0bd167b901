with predictions as not materialized (select * from {{ ref('notemart__held_out_predictions') }}),

estimates as (select * from {{ ref('notemart__held_out_estimates') }}),

metrics as (
    {{ notemart.metrics_with_intervals(
        'predictions', 'estimates', ['task', 'model', 'design', 'trained_on', 'tested_on', 'slice']
    ) }}
)

select * from metrics
