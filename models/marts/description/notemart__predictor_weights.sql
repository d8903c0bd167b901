with fits as (select * from {{ ref('notemart__final_fits') }}),

weights as (
    select
        task,
        model,
        unnest(top_columns, recursive := true)  -- noqa: AL03
    from fits
)

select
    task,
    model,
    class,
    rank,
    predictor,
    direction,
    weight,
    per,
    scale,
    hidden_because
from weights
