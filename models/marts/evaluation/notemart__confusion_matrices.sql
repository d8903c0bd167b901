with sliced_predictions as (select * from {{ ref('notemart__sliced_predictions') }}),

decisions as (
    select distinct
        task,
        model,
        slice,
        case_id,
        label,
        predicted,
        weight
    from sliced_predictions
    where repeat = 1 and class is not null
)

select
    task,
    model,
    slice,
    label,
    predicted,
    count(*) as n,
    {{ notemart.published_cases(notemart.total('true', 'weight')) }} as cases
from decisions
group by all
