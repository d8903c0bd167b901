with tasks as (select * from {{ ref('notemart__study_tasks') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

slices as (select * from {{ ref('notemart__task_slices') }}),

sliced_labels as not materialized (select * from {{ ref('notemart__sliced_labels') }}),

classes as (
    select
        task,
        unnest(if(kind = 'binary', ['1'], labels)) as class
    from tasks
    where kind != 'continuous'
),

counted as (
    select
        slices.task,
        classes.class,
        slices.slice,
        slices.cases as listed,
        slices.withheld_because,
        count(labels.label) as n,
        count(*) filter (where labels.label = classes.class) as events,
        {{ notemart.total('true', 'labels.weight') }}::double as weights,
        {{ notemart.share('labels.label = classes.class', 'true', 'labels.weight') }} as share
    from slices
    inner join classes on slices.task = classes.task
    left join sliced_labels as labels on slices.task = labels.task and slices.slice = labels.slice
    group by all
)

select
    counted.* exclude (listed, weights),  -- noqa: RF02
    -- Where a study holds little but its weighted labels, only their weights know the population.
    if(
        designs.design = 'weights' and max(counted.n) over (partition by counted.task) > 0.9 * designs.cases,
        counted.weights,
        counted.listed
    ) as population
from counted
inner join designs on counted.task = designs.task
