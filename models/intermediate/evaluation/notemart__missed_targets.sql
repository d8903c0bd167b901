with models as (select * from {{ ref('notemart__study_models') }}),

fits as (select * from {{ ref('notemart__model_fits') }}),

metrics as (select * from {{ ref('notemart__model_metrics') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

-- The first repeat's fits and the final one decide the cases in `predictions`, and so in a cohort.
out_of_reach as (
    select
        task,
        model,
        min((chosen ->> 'reachable')::double) as reachable
    from fits
    where repeat = 1
    group by all
)

select
    models.task,
    models.model,
    models.target_metric,
    models.target,
    out_of_reach.reachable,
    metrics.value as cross_validated,
    designs.slice = 'all' as is_measured
from models
inner join out_of_reach on models.task = out_of_reach.task and models.model = out_of_reach.model
inner join designs on models.task = designs.task
left join metrics
    on
        models.task = metrics.task and models.model = metrics.model and models.target_metric = metrics.metric
        and metrics.class = '1' and metrics.slice = 'all'
where
    models.target is not null
    and (not is_measured or out_of_reach.reachable is not null or metrics.value < models.target)
