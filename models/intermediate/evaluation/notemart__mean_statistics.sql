{% set keys = ['purpose', 'predict_at', 'kind', 'metric', 'model_a', 'model_b'] %}

with tasks as (select * from {{ ref('notemart__study_tasks') }}),

repeat_metrics as not materialized (select * from {{ ref('notemart__repeat_metrics') }}),

fold_metrics as not materialized (select * from {{ ref('notemart__fold_metrics') }}),

comparisons as (select * from {{ ref('notemart__comparison_statistics') }}),

fold_differences as not materialized (select * from {{ ref('notemart__fold_differences') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

design_errors as (select * from {{ ref('notemart__design_errors') }}),

-- A model's own figure is a row without a model_b.
figures as (
    select
        task,
        class,
        metric,
        model as model_a,
        value as estimate
    from repeat_metrics
    where slice = 'all' and repeat = 1 and metric in {{ notemart.compared_metrics() }}
    union all by name
    select * from comparisons
),

in_folds as (
    select
        *,
        model as model_a
    from fold_metrics
    union all by name
    select * from fold_differences
),

averaged as (
    select
        figures.*,
        tasks.purpose,
        tasks.predict_at,
        tasks.kind
    from figures
    inner join tasks on figures.task = tasks.task
    semi join designs on figures.task = designs.task and designs.slice = 'all'
    where
        figures.estimate is not null
        and (figures.class is null or tasks.kind = 'binary')
        and figures.metric not in ('mae', 'rmse')  -- each task has its own unit
    qualify count(*) over (partition by {{ keys | join(', ') }}) > 1
),

task_folds as (
    select
        averaged.*,
        in_folds.repeat,
        in_folds.fold,
        in_folds.value
    from averaged
    inner join in_folds
        on {{ notemart.same('averaged', 'in_folds', ['task', 'class', 'metric', 'model_a', 'model_b']) }}
),

levels as (
    select
        task,
        metric,
        model_a,
        model_b,
        {{ notemart.steady('avg', 'value') }} as task_level
    from task_folds
    group by all
),

-- Centred on each task's own level, so that a fold which lacks an easy task does not look like a hard fold.
deviations as (
    select
        task_folds.*,
        task_folds.value - levels.task_level as deviation
    from task_folds
    inner join levels on {{ notemart.same('task_folds', 'levels', ['task', 'metric', 'model_a', 'model_b']) }}
),

-- Tasks share their patients and folds, so the mean within each fold carries how they vary together.
fold_means as (
    select
        {{ keys | join(', ') }},
        repeat,
        fold,
        {{ notemart.steady('avg', 'deviation') }} as value
    from deviations
    group by all
),

-- Each task's sample is drawn by itself, so their variances add.
mean_design_errors as (
    select
        {{ keys | join(', ') }},
        sqrt({{ notemart.steady('sum', 'pow(design_error, 2)') }}) / count(*) as standard_error
    from (
        select
            averaged.*,
            design_errors.standard_error as design_error
        from averaged
        left join design_errors
            on {{ notemart.same('averaged', 'design_errors', ['task', 'class', 'metric', 'model_a', 'model_b']) }}
    )
    group by all
),

errors as ({{ notemart.corrected_error('fold_means', keys, 'mean_design_errors') }}),

means as (
    select
        {{ keys | join(', ') }},
        list(task order by task) as tasks,
        {{ notemart.steady('avg', 'estimate') }} as estimate
    from averaged
    group by all
)

select
    means.*,
    errors.folds,
    errors.standard_error,
    errors.degrees_of_freedom,
    {{ notemart.untested_reason('errors') }} as reason
from means
inner join errors on {{ notemart.same('means', 'errors', keys) }}
