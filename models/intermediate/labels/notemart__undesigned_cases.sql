with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }})

select
    labels.task,
    labels.case_id,
    labels.patient_id,
    labels.label is not null as is_labelled
from labels
inner join tasks on labels.task = tasks.task
-- Nobody chose the cases that a rule or KDIGO could label.
where not labels.has_design and tasks.purpose = 'phenotype' and coalesce(tasks.label_rule, tasks.label_kdigo) is null
qualify count(distinct is_labelled) over (partition by labels.task) = 2
