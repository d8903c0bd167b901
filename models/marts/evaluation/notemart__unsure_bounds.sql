with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

metric_intervals as (select * from {{ ref('notemart__metric_intervals') }}),

prevalence_intervals as (select * from {{ ref('notemart__prevalence_intervals') }}),

unsure_charts as (
    select
        task,
        count(*) as unsure
    from labels
    where read_weight is not null and label is null
    group by task
),

bounds as (
    select * from metric_intervals
    where metric in ('ppv', 'npv', 'sensitivity', 'specificity', 'f1')
    union all by name
    select
        *,
        'prevalence' as metric
    from prevalence_intervals
)

select
    bounds.task::varchar as task,
    bounds.model::varchar as model,
    bounds.class::varchar as class,
    bounds.slice,
    bounds.metric,
    unsure_charts.unsure,
    {{ notemart.published('bounds.unsure_low') }} as low,
    {{ notemart.published('bounds.unsure_high') }} as high
from bounds
inner join unsure_charts on bounds.task = unsure_charts.task
inner join designs on bounds.task = designs.task and bounds.slice = designs.slice
where bounds.unsure_low is not null
