with read_labels as (select * from {{ ref('notemart__read_labels') }})

select
    case_id,
    lower(task) as task,
    value,
    labeller,
    weight,
    occurred_at,
    _file,
    _key_column,
    _has_offset
from read_labels
