with means as (select * from {{ ref('notemart__mean_p_values') }}),

metrics as (select * from {{ ref('notemart__model_metrics') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

task_limits as (
    select
        means.purpose,
        means.predict_at,
        means.kind,
        means.model_a,
        means.metric,
        {{ notemart.steady('avg', 'metrics.ci_low') }} as low,
        {{ notemart.steady('avg', 'metrics.ci_high') }} as high,
        bool_or(designs.design != 'none') as has_design
    from means
    inner join metrics
        on means.model_a = metrics.model and means.metric = metrics.metric and list_contains(means.tasks, metrics.task)
    inner join designs on metrics.task = designs.task
    where means.model_b is null and metrics.slice = 'all' and (metrics.class is null or means.kind = 'binary')
    group by all
),

-- Where the folds do not vary, as for a perfect model, the mean of the tasks' own limits stands in.
-- So it does under a design if it is wider, since no fold shows what a thinly sampled stratum may hide.
limits as (
    select
        means.*,
        means.margin is null or task_limits.has_design as takes_task_limits,
        least(means.estimate - means.margin, if(takes_task_limits, task_limits.low, null)) as low,
        greatest(means.estimate + means.margin, if(takes_task_limits, task_limits.high, null)) as high
    from means
    left join task_limits using (purpose, predict_at, kind, model_a, metric)
    where means.model_b is null
)

select
    purpose,
    kind,
    model_a as model,
    metric,
    {{ notemart.published('estimate') }} as value,
    {{ notemart.published("if(low < 0 and metric != 'r2', 0, low)") }} as ci_low,
    {{ notemart.published('if(high > 1, 1, high)') }} as ci_high,
    len(tasks) as tasks,
    array_to_string(tasks, ', ') as task_names,
    predict_at
from limits
