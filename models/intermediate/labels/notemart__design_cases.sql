with sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

given_designs as (select * from {{ ref('notemart__given_designs') }}),

-- A later draw can add strata, whose charts have no weight until each of those strata has a label.
sampled as (
    select * from sample_cases
    where judges
    qualify count(weight) over (partition by sample, stratum) > 0
)

select
    task,
    case_id,
    'sample' as design,
    sample,
    label as verdict,
    weight,
    read_weight,
    stratum,
    prior
from sampled
union all by name
select
    *,
    weight as read_weight
from given_designs
where task not in (select sampled.task from sampled)
