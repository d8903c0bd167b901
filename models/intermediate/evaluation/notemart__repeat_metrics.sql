with sliced_predictions as not materialized (select * from {{ ref('notemart__sliced_predictions') }}),

metrics as (
    {{ notemart.metrics(
        'sliced_predictions', ['task', 'model', 'slice', 'repeat'], notemart.study_min_events(), 'ranking_score', 'weight'
    ) }}
)

select * from metrics
