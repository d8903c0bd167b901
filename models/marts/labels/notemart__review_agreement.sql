with verdicts as (select * from {{ ref('notemart__sample_verdicts') }}),

sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

settlements as (
    select distinct
        sample,
        case_id
    from verdicts
    where settles
),

-- Unsure is an answer like any other.
pairs as (
    select
        sample_cases.sample,
        sample_cases.task,
        sample_cases.first_verdict,
        sample_cases.second_verdict,
        settlements.case_id is not null as is_settled
    from sample_cases
    left join settlements on sample_cases.sample = settlements.sample and sample_cases.case_id = settlements.case_id
    where sample_cases.second_verdict is not null
),

kappas as ({{ notemart.kappa('pairs', 'first_verdict', 'second_verdict', ['sample']) }})

select
    pairs.sample,
    pairs.task,
    count(*) as double_read,
    count(*) filter (where pairs.first_verdict = pairs.second_verdict) as agreed,
    {{ notemart.published('agreed / double_read') }} as agreement,
    {{ notemart.published('min(kappas.kappa)') }} as kappa,
    count(*) filter (where pairs.is_settled and pairs.first_verdict != pairs.second_verdict) as settled
from pairs
inner join kappas on pairs.sample = kappas.sample
group by pairs.sample, pairs.task
