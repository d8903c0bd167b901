with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

design_cases as (select * from {{ ref('notemart__design_cases') }}),

-- Weights that add up to far fewer cases are either relative ones, or those of a part of the population.
trusted as (
    select task from design_cases
    group by task
    having coalesce(max(stated_cases) >= 0.9 * count(*), true)
)

select
    labels.task,
    labels.case_id,
    labels.patient_id,
    coalesce(labels.weight, 0) as weight
from labels
inner join tasks on labels.task = tasks.task
anti join trusted on labels.task = trusted.task
-- Nobody chose the cases that a rule or KDIGO could label.
where tasks.purpose = 'phenotype' and coalesce(tasks.label_rule, tasks.label_kdigo) is null
qualify count(distinct labels.label is null) over (partition by labels.task) = 2
