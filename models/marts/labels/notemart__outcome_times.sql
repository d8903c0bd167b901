with outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }})

select
    labels.task,
    count(*) as outcomes,
    count(outcomes.occurred_at) as timed
from labels
inner join tasks on labels.task = tasks.task
inner join outcomes on labels.task = outcomes.task and labels.case_id = outcomes.case_id
where tasks.purpose = 'prediction' and outcomes.has_outcome and labels.label = outcomes.original_label
group by labels.task
