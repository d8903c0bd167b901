with study as (select * from {{ ref('notemart__study') }}),

metrics as (select * from {{ ref('notemart__model_metrics') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

rungs as (
    select
        unnest(ladder) as model,
        generate_subscripts(ladder, 1) as step
    from study
),

figures as (
    select
        metrics.task,
        metrics.class,
        metrics.slice,
        rungs.step,
        metrics.model,
        if(metrics.metric like 'sensitivity%', 'found_per_100', metrics.metric) as metric,
        metrics.value * if(metrics.metric like 'sensitivity%', 100, 1) as value
    from metrics
    inner join rungs on metrics.model = rungs.model
    inner join designs on metrics.task = designs.task and metrics.slice = designs.slice
    where
        metrics.value is not null
        and metrics.metric in ('auroc', 'auprc', 'sensitivity_at_95_specificity')
)

select
    task,
    class,
    step::integer as step,
    model,
    metric,
    {{ notemart.published('value') }} as value,
    {{ notemart.published('value - lag(value) over upward') }} as gain,
    {{ notemart.published('value - first(value) over upward') }} as gain_from_first,
    slice
from figures
window upward as (partition by task, class, metric order by step)
