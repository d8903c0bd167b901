with sliced_predictions as not materialized (select * from {{ ref('notemart__sliced_predictions') }}),

metrics as (
    {{ notemart.metrics(
        'sliced_predictions',
        ['task', 'model', 'slice', 'repeat'],
        notemart.study_min_events(),
        ranked_by='ranking_score',
        weight='weight',
        waives_min_events='waives_min_events'
    ) }}
)

select * from metrics
