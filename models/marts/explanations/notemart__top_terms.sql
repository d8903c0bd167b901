with fits as (select * from {{ ref('notemart__final_fits') }}),

terms as (
    select
        task,
        model,
        unnest(top_terms, recursive := true)  -- noqa: AL03
    from fits
)

select
    task,
    model,
    class,
    field,
    term,
    weight
from terms
