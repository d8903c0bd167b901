{{ config(materialized='view') }}

select
    queue.rank,
    queue.task,
    queue.case_id,
    -- A reviewer sees the task's own names for its classes.
    coalesce(tasks.classes[list_position(tasks.labels, queue.label)], queue.label) as label,
    coalesce(tasks.classes[list_position(tasks.labels, queue.suggested)], queue.suggested) as suggested,
    array_to_string(if(len(tasks.classes) > 0, tasks.classes, tasks.labels), ', ') as choices,
    string_agg(documents.text, e'\n\n' order by documents.field) as text
from {{ ref('notemart__label_review_queue') }} as queue
inner join {{ ref('notemart__study_tasks') }} as tasks on queue.task = tasks.task
left join
    {{ ref('notemart__documents') }} as documents
    on queue.case_id = documents.case_id and tasks.purpose = documents.purpose
group by all
