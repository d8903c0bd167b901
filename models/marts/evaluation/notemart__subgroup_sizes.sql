with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

slices as not materialized (select * from {{ ref('notemart__case_slices') }})

select
    labels.task,
    slices.slice,
    count(*) as cases,
    count(distinct labels.patient_id) as patients
from labels
inner join slices on labels.case_id = slices.case_id
where labels.label is not null and slices.slice != 'all'
group by all
