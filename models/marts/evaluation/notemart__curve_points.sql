with predictions as (select * from {{ ref('notemart__predictions') }}),

steps as (
    {{ notemart.score_steps('predictions', 'label = class', 'ranking_score', ['task', 'model', 'class']) }}
)

select
    task,
    model,
    class,
    threshold,
    {{ notemart.published('true_positives / all_events') }} as sensitivity,
    {{ notemart.published('false_positives / all_non_events') }} as false_positive_rate,
    {{ notemart.published('true_positives / (true_positives + false_positives)') }} as ppv
from steps
where least(all_events, all_non_events) >= {{ notemart.study_min_events() }}
