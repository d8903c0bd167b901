with predictor_list as (select * from {{ ref('notemart__predictor_list') }})

select
    task,
    role,
    model,
    member,
    kind,
    name,
    time_window,
    unit,
    transform,
    gaps,
    timing,
    terms,
    ignoring,
    codes
from predictor_list
