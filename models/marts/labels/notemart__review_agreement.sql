with verdicts as (select * from {{ ref('notemart__sample_verdicts') }}),

sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

-- A chart's first two readings, as they were before any settling. Unsure is an answer like any other.
pairs as (
    select
        verdicts.sample,
        verdicts.task,
        verdicts.case_id,
        list(verdicts.value order by verdicts.position) filter (where not verdicts.settles) as readings,
        readings[1] as first_verdict,
        readings[2] as second_verdict,
        bool_or(verdicts.settles) as is_settled
    from verdicts
    semi join sample_cases on verdicts.sample = sample_cases.sample and verdicts.case_id = sample_cases.case_id
    group by verdicts.sample, verdicts.task, verdicts.case_id
    having len(readings) > 1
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
