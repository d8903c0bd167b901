with size_verdicts as (select * from {{ ref('notemart__size_verdicts') }})

select
    task,
    model,
    cases,
    events,
    parameters,
    text_parameters,
    events_per_parameter,
    cases_needed,
    to_fit,
    to_judge,
    hidden_because
from size_verdicts
