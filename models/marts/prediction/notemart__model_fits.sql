select distinct
    task::varchar as task,
    model::varchar as model,
    repeat,
    fold,
    threshold,
    chosen::varchar as chosen
from {{ ref('notemart__scores') }}
