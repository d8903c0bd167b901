with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

slices as not materialized (select * from {{ ref('notemart__case_slices') }}),

sizes as (
    select
        labels.task,
        slices.slice,
        count(*) as cases
    from labels
    inner join slices on labels.case_id = slices.case_id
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
