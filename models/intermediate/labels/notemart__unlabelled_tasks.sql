with tasks as (select * from {{ ref('notemart__study_tasks') }}),

task_labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

labels as (select * from {{ ref('notemart__labels') }}),

given_labels as (select * from {{ ref('notemart__given_labels') }}),

populations as (
    select
        task,
        count(corrected_label) as labelled
    from task_labels
    group by task
),

other_names as (
    select distinct task as name from labels
    where task not in (select tasks.task from tasks)
),

-- One slip in four letters, and two at most. Names that differ only in their numbers are different tasks.
misspellings as (
    select
        tasks.task,
        min(other_names.name) as name
    from tasks
    inner join other_names
        on
            damerau_levenshtein({{ notemart.system_key('tasks.task') }}, {{ notemart.system_key('other_names.name') }})
            <= least(2, length(tasks.task) // 4)
            and regexp_extract_all(tasks.task, '\d') = regexp_extract_all(other_names.name, '\d')
    group by all
)

select
    tasks.task,
    -- Null if the task only waits for its charts to be read.
    case
        when misspellings.name is not null
            then format(
                'no case in its population has a label, but some are given for "{}". Spell the two alike, or add '
                || 'that task to the study',
                misspellings.name
            )
        when
            populations.task is null or tasks.kind = 'continuous' or tasks.label_reference
            or coalesce(tasks.label_rule, tasks.label_kdigo) is not null
            or tasks.task in (select given_labels.task from given_labels)
            then 'no case in its population has a label'
        when tasks.purpose = 'prediction'
            then
                'no case in its population has a label. Give the outcome, or set `purpose: phenotype` if the labels '
                || 'are to come from chart review'
    end as fault
from tasks
left join populations on tasks.task = populations.task
left join misspellings on tasks.task = misspellings.task
where coalesce(populations.labelled, 0) = 0
