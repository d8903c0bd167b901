with fold_predictions as not materialized (select * from {{ ref('notemart__fold_predictions') }}),

metrics as ({{ notemart.metrics('fold_predictions', ['task', 'model', 'repeat', 'fold'], weight='weight') }})

select
    task,
    model,
    class,
    repeat,
    fold,
    metric,
    value,
    n,
    events,
    reason,
    {{ notemart.slice_of('metrics') }}
from metrics
