with fold_predictions as (select * from {{ ref('notemart__fold_predictions') }}),

verdicts as (select * from {{ ref('notemart__verdicts') }}),

corrected_tasks as (
    select * from fold_predictions
    where repeat = 1 and task in (select verdicts.task from verdicts)
),

both_ways as (
    select
        *,
        'original' as labels
    from corrected_tasks
    union all
    select
        * replace (corrected_label as label),
        'corrected' as labels
    from corrected_tasks
),

metrics as (
    {{ notemart.metrics(
        'both_ways', ['task', 'model', 'labels'], notemart.study_min_events(), 'ranking_score', 'weight'
    ) }}
)

select
    task,
    model,
    labels,
    class,
    metric,
    value,
    n,
    events,
    reason,
    {{ notemart.slice_of('metrics') }}
from metrics
