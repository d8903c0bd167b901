with validation_predictions as not materialized (select * from {{ ref('notemart__validation_predictions') }}),

estimates as (select * from {{ ref('notemart__validation_estimates') }}),

at_freezing as (select * from {{ ref('notemart__study_frozen_accuracy') }}),

task_slices as (select * from {{ ref('notemart__task_slices') }}),

measured as (
    {{ notemart.metrics_with_intervals(
        'validation_predictions', 'estimates', ['task', 'model', 'slice', 'is_overlap_known'], 'waives_min_events'
    ) }}
),

of_new_patients as (
    select
        * replace (
            if(is_overlap_known, value, null) as value,
            if(is_overlap_known, ci_low, null) as ci_low,
            if(is_overlap_known, ci_high, null) as ci_high,
            if(is_overlap_known, reason, 'the overlap with its training patients is unknown') as reason
        )
    from measured
),

metrics as ({{ notemart.with_withheld_slices('of_new_patients', 'task_slices', ['is_overlap_known']) }})

select
    metrics.task,
    metrics.model,
    metrics.class,
    metrics.slice,
    metrics.metric,
    metrics.value,
    metrics.ci_low,
    metrics.ci_high,
    metrics.n,
    metrics.events,
    metrics.reason,
    at_freezing.value as value_at_freezing,
    metrics.is_overlap_known
from metrics
left join at_freezing on {{ notemart.same('metrics', 'at_freezing', ['model', 'class', 'metric']) }}
