-- The costly models read the study from here, so that bad input stops them under `dbt run` too.
with failures as (
    select
        1 as stage,
        *
    from {{ ref('notemart__input_failures') }}
    union all
    select
        2 as stage,
        *
    from {{ ref('notemart__task_failures') }}
),

first_errors as (
    select message from failures
    where severity = 'error'
    qualify stage = min(stage) over ()
),

verdict as (
    select if(count(*) = 0, true, error(string_agg(message, e'\n' order by message))) as is_clean
    from first_errors
)

select study.*
from {{ ref('notemart__study') }} as study
inner join verdict on verdict.is_clean
