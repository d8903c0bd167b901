with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

task_labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

sample_cases as (select * from {{ ref('notemart__sample_cases') }})

select
    task_cases.task,
    task_cases.case_id,
    task_cases.patient_id,
    task_labels.label,
    task_cases.step,
    case
        when task_cases.excluded_because is not null then task_cases.excluded_because
        when task_labels.label is not null then null
        when sample_cases.is_disputed then 'its reviewers differ'
        when sample_cases.reviewers is not null then 'its reviewer was unsure'
        when sample_cases.position is not null then 'in the sample, but not read yet'
        when task_labels.corrected_label is not null then 'its label only trains'
        when task_labels.has_design and task_cases.unlabelled_because = 'no label' then 'not in the sample'
        else task_cases.unlabelled_because
    end as reason
from task_cases
left join task_labels on task_cases.task = task_labels.task and task_cases.case_id = task_labels.case_id
left join sample_cases
    on task_cases.task = sample_cases.task and task_cases.case_id = sample_cases.case_id and sample_cases.judges
