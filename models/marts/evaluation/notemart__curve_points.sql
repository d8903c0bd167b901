with predictions as not materialized (select * from {{ ref('notemart__predictions') }}),

curves as (
    select
        task,
        model,
        class
    from predictions
    where isfinite(ranking_score)
    group by all
    having least(count_if(label = class), count_if(label != class)) >= {{ notemart.study_min_events() }}
),

steps as (
    {{ notemart.score_steps('predictions', 'label = class', 'ranking_score', ['task', 'model', 'class'], 'weight') }}
)

select
    task,
    model,
    class,
    steps.threshold,
    {{ notemart.published('true_positives / all_events') }} as sensitivity,
    {{ notemart.published('false_positives / all_non_events') }} as false_positive_rate,
    {{ notemart.published('true_positives / (true_positives + false_positives)') }} as ppv,
    {{ notemart.slice_of('steps') }}
from steps
inner join curves using (task, model, class)
