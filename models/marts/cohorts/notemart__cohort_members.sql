with cohorts as (select * from {{ ref('notemart__study_cohorts') }})

select
    cohorts.cohort,
    matches.case_id,
    matches.evidence
from cohorts
inner join
    {{ ref('notemart__rule_matches') }} as matches
    on cohorts.rule = matches.rule and matches.purpose = 'phenotype'
anti join {{ ref('notemart__data_gaps') }} as gaps on cohorts.cohort = gaps.name and gaps.part = 'cohort'

union all

select
    cohorts.cohort,
    predictions.case_id,
    format('{} scored {:.3f} for {}', predictions.model, predictions.score, predictions.task) as evidence
from cohorts
inner join
    {{ ref('notemart__predictions') }} as predictions
    on cohorts.model = predictions.model and cohorts.task = predictions.task
where predictions.predicted = '1'
