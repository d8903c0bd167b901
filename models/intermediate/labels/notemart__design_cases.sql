with sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

given_designs as (select * from {{ ref('notemart__given_designs') }}),

-- A later draw can add a stratum, which the sample covers once one of its charts has a label.
sampled as (
    select * from sample_cases
    where judges
    qualify count(label) over (partition by sample, stratum) > 0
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
