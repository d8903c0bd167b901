with held_out_metrics as (select * from {{ ref('notemart__held_out_metrics') }}),

cases as not materialized (select * from {{ ref('notemart__temporal_cases') }}),

models as (select * from {{ ref('notemart__task_models') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

study_models as (select * from {{ ref('notemart__study_models') }}),

task_slices as (select * from {{ ref('notemart__task_slices') }}),

sides as (
    select
        task,
        count(*) filter (where part = 'trained on') as training_cases,
        count(*) filter (where part = 'tested') as test_cases,
        count(distinct corrected_label) filter (where part = 'trained on') as training_labels
    from cases
    group by task
    having count(corrected_label) > 0
),

-- A fit on one label gives every case the same score, which says nothing of the model.
measured as (
    select held_out_metrics.* from held_out_metrics
    inner join sides on held_out_metrics.task = sides.task
    inner join study_models on held_out_metrics.task = study_models.task and held_out_metrics.model = study_models.model
    where held_out_metrics.design = 'temporal' and (sides.training_labels > 1 or not study_models.learns)
),

training_classes as (
    select
        task,
        corrected_label as class,
        count(*) as events
    from cases
    where part = 'trained on'
    group by all
),

-- A model without a figure still has its row, with the reason.
unmeasured as (
    select
        models.task,
        models.model,
        designs.slice,
        {{ notemart.main_class_and_metric('tasks.kind') }},
        sides.test_cases as n,
        case
            when models.skip_reason is not null then models.skip_reason
            when sides.test_cases = 0 then 'no later case of a new patient has a label'
            when sides.training_cases = 0 then 'no earlier case has a label that was known by then'
            when sides.training_labels = 1 then 'every earlier case has the same label'
            else 'the model scored no later case'
        end as reason
    from models
    inner join sides on models.task = sides.task
    inner join tasks on models.task = tasks.task
    inner join designs on models.task = designs.task
    anti join measured on models.task = measured.task and models.model = measured.model
),

every_model as (
    select * from measured
    union all by name
    select * from unmeasured
),

metrics as ({{ notemart.with_withheld_slices('every_model', 'task_slices') }})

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
    sides.training_cases,
    if(metrics.class is null, null, coalesce(training_classes.events, 0)) as training_events
from metrics
inner join sides on metrics.task = sides.task
left join training_classes on metrics.task = training_classes.task and metrics.class = training_classes.class
