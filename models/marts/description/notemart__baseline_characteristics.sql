with baseline_cells as (select * from {{ ref('notemart__baseline_cells') }})

select
    task,
    slice,
    cases,
    position,
    kind,
    characteristic,
    summary,
    unit,
    level,
    n,
    share,
    median,
    lower_quartile,
    upper_quartile,
    hidden_because
from baseline_cells
