with metrics as (
    {{ notemart.metrics(
        ref('notemart__validation_predictions'), ['task', 'model', 'slice'], notemart.study_min_events()
    ) }}
)

select
    metrics.task,
    metrics.model,
    metrics.class,
    metrics.slice,
    metrics.metric,
    metrics.value,
    {{ notemart.interval('metrics.value', 'intervals') }},
    metrics.n,
    metrics.events,
    metrics.reason,
    at_freezing.value as value_at_freezing
from metrics
left join {{ ref('notemart__validation_intervals') }} as intervals
    on {{ notemart.same('metrics', 'intervals', ['task', 'model', 'class', 'slice', 'metric']) }}
left join
    {{ ref('notemart__study_frozen_accuracy') }} as at_freezing
    on {{ notemart.same('metrics', 'at_freezing', ['model', 'class', 'metric']) }}
