with metrics as (select * from {{ ref('notemart__held_out_metrics') }})

select
    task,
    model,
    trained_on,
    tested_on,
    class,
    metric,
    value,
    n,
    events,
    reason,
    slice,
    ci_low,
    ci_high,
    design = 'other_sites' as is_left_out
from metrics
where design != 'temporal'
