with slices as not materialized (select * from {{ ref('notemart__pooled_slices') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

sizes as (
    select
        task,
        slice,
        count(*) as cases
    from slices
    group by all
)

select
    sizes.task,
    sizes.slice,
    sizes.cases,
    designs.reason as withheld_because
from sizes
inner join designs on sizes.task = designs.task
union all
select
    task,
    slice,
    cases,
    null as withheld_because
from designs
where slice != 'all' and cases > 0
