with task_cases as (select * from {{ ref('notemart__task_cases') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }})

select
    task_cases.task,
    task_cases.case_id,
    {% for label in ['label', 'corrected_label'] %}
        task_cases.{{ label }},
        case
            when tasks.kind = 'continuous' then try_cast(task_cases.{{ label }} as double)
            else list_position(tasks.labels, task_cases.{{ label }}) - 1
        end as {{ label }}_number,
    {% endfor %}
    task_cases.patient_id,
    if(task_cases.label is null, null, 1)::double as weight,
    if(task_cases.label is null, null, 1)::double as read_weight,
    null::varchar as stratum,
    null::double as prior
from task_cases
inner join tasks on task_cases.task = tasks.task
where task_cases.excluded_because is null
