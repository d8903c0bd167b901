with metrics as ({{ notemart.metrics(ref('notemart__fold_predictions'), ['task', 'model', 'repeat', 'fold']) }})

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
    reason
from metrics
