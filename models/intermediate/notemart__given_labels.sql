select
    labels.*,
    {{ notemart.as_label('labels.value', 'tasks') }} as label
from {{ ref('notemart__labels') }} as labels
inner join {{ ref('notemart__study_tasks') }} as tasks on labels.task = tasks.task
-- NA is how many programs write a missing label. It is a class only where the task lists it.
where label is not null or lower(labels.value) not in ('na', 'n/a', '#n/a', 'nan', 'null', '?')
