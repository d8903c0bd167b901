with given as (
    select
        corrections.*,
        {{ notemart.as_label('corrections.value', 'tasks') }} as label,
        {{ notemart.as_label('corrections.suggested', 'tasks') }} as suggested_label
    from {{ ref('notemart__label_corrections') }} as corrections
    inner join {{ ref('notemart__study_tasks') }} as tasks on corrections.task = tasks.task
)

select
    task,
    case_id,
    round,
    -- Null where a value is none of the classes, or where reviewers of one round differ. A check refuses both.
    if(count(label) = count(*) and count(distinct label) = 1, min(label), null) as verdict,
    min(suggested_label) as suggested,
    min(_file) as _file
from given
group by all
