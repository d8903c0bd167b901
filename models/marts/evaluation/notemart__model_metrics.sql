{% set keys = ['task', 'model', 'class', 'slice', 'metric'] %}

with repeat_metrics as not materialized (select * from {{ ref('notemart__repeat_metrics') }}),

metric_intervals as (select * from {{ ref('notemart__metric_intervals') }}),

calibration as (select * from {{ ref('notemart__calibration_estimates') }}),

models as (select * from {{ ref('notemart__task_models') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

task_slices as (select * from {{ ref('notemart__task_slices') }}),

metrics as ({{ notemart.with_calibration('repeat_metrics', 'calibration', ['task', 'model', 'slice', 'repeat']) }}),

intervals as (
    select * from metric_intervals
    union all by name
    select * from calibration
    where repeat = 1
),

over_repeats as (
    select
        task,
        model,
        class,
        slice,
        metric,
        count(value) as repeats,
        {{ notemart.published(notemart.steady('avg', 'value')) }} as repeat_mean,
        {{ notemart.published(notemart.steady('stddev_samp', 'value')) }} as repeat_sd
    from metrics
    group by all
),

measured as (
    select
        metrics.* exclude (repeat),  -- noqa: RF02
        {{ notemart.interval('metrics.value', 'intervals') }},
        over_repeats.repeats,
        over_repeats.repeat_mean,
        over_repeats.repeat_sd
    from metrics
    inner join over_repeats on {{ notemart.same('metrics', 'over_repeats', keys) }}
    left join intervals on {{ notemart.same('metrics', 'intervals', keys) }}
    where metrics.repeat = 1
),

-- A model that had labels but could not run still has its row, with the reason.
skipped as (
    select
        models.task,
        models.model,
        designs.slice,
        {{ notemart.main_class_and_metric('tasks.kind') }},
        count(*) as n,
        models.skip_reason as reason
    from models
    inner join tasks on models.task = tasks.task
    inner join designs on models.task = designs.task
    inner join labels on models.task = labels.task and labels.label is not null
    where models.skip_reason is not null
    group by all
),

every_model as (
    select * from measured
    union all by name
    select * from skipped
),

every_slice as ({{ notemart.with_withheld_slices('every_model', 'task_slices') }})

select
    task,
    model,
    class,
    slice,
    metric,
    value,
    ci_low,
    ci_high,
    n,
    events,
    reason,
    coalesce(repeats, 0) as repeats,
    repeat_mean,
    repeat_sd
from every_slice
