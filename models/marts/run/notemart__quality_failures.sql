with failures as (
    select * from {{ ref('notemart__input_failures') }}
    union all
    select * from {{ ref('notemart__task_failures') }}
    union all
    select * from {{ ref('notemart__label_failures') }}
    union all
    select * from {{ ref('notemart__mart_failures') }}
)

select distinct
    check_name,
    severity,
    subject,
    n::bigint as n,
    message
from failures
