with slices as not materialized (select * from {{ ref('notemart__pooled_slices') }})

select
    task,
    slice,
    count(*) as cases,
    count(distinct patient_id) as patients
from slices
where label is not null and slice != 'all'
group by all
