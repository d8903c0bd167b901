with validation_predictions as not materialized (select * from {{ ref('notemart__validation_predictions') }}),

validation_intervals as (select * from {{ ref('notemart__validation_intervals') }}),

calibration as (select * from {{ ref('notemart__validation_calibration') }}),

at_freezing as (select * from {{ ref('notemart__study_frozen_accuracy') }}),

task_slices as (select * from {{ ref('notemart__task_slices') }}),

intervals as (
    select * from validation_intervals
    union all by name
    select * from calibration
),

counted as (
    {{ notemart.metrics(
        'validation_predictions',
        ['task', 'model', 'slice', 'is_overlap_known'],
        notemart.study_min_events(),
        weight='weight',
        waives_min_events='waives_min_events'
    ) }}
),

measured as ({{ notemart.with_calibration('counted', 'calibration', ['task', 'model', 'slice']) }}),

of_new_patients as (
    select
        * replace (
            if(is_overlap_known, value, null) as value,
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
    {{ notemart.interval('metrics.value', 'intervals') }},
    metrics.n,
    metrics.events,
    metrics.reason,
    at_freezing.value as value_at_freezing,
    metrics.is_overlap_known
from metrics
left join intervals on {{ notemart.same('metrics', 'intervals', ['task', 'model', 'class', 'slice', 'metric']) }}
left join at_freezing on {{ notemart.same('metrics', 'at_freezing', ['model', 'class', 'metric']) }}
