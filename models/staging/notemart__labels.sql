with read_labels as (select * from {{ ref('notemart__read_labels') }})

select
    case_id,
    lower(task) as task,
    value,
    labeller,
    weight,
    _file,
    _key_column
from read_labels
