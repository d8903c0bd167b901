with labels as not materialized (select * from {{ ref('notemart__task_labels') }})

select
    task,
    'none' as design,
    null::varchar as sample,
    'all' as slice,
    null::varchar as reason,
    count(*) as cases,
    null::varchar as edited_rules
from labels
group by task
