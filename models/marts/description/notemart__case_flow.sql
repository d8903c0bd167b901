with flow_steps as (select * from {{ ref('notemart__flow_steps') }})

select
    task,
    step,
    reason,
    left_out,
    cases,
    patients,
    events,
    hidden_because
from flow_steps
