with cohorts as (select * from {{ ref('notemart__study_cohorts') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

gaps as (select * from {{ ref('notemart__data_gaps') }}),

predictions as (select * from {{ ref('notemart__predictions') }}),

missed_targets as (select * from {{ ref('notemart__missed_targets') }})

select
    cohorts.cohort,
    matches.case_id,
    matches.evidence
from cohorts
inner join matches on cohorts.rule = matches.rule and matches.timeframe = 'phenotype'
anti join gaps on cohorts.cohort = gaps.name and gaps.part = 'cohort'

union all

select
    cohorts.cohort,
    predictions.case_id,
    format('{} scored {:.3f} for {}', predictions.model, predictions.score, predictions.task) as evidence
from cohorts
inner join predictions on cohorts.model = predictions.model and cohorts.task = predictions.task
anti join missed_targets on cohorts.model = missed_targets.model and cohorts.task = missed_targets.task
where predictions.predicted = '1'
