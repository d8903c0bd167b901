{{ config(materialized='view') }}

-- What is known of labelled and unlabelled cases alike. A case without a row has the value 0.
with cases as not materialized (select * from {{ ref('notemart__undesigned_cases') }}),

matches as not materialized (select * from {{ ref('notemart__rule_matches') }}),

case_codes as not materialized (select * from {{ ref('notemart__case_codes') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

scores as not materialized (select * from {{ ref('notemart__scores') }}),

models as (select * from {{ ref('notemart__study_models') }}),

study as (select * from {{ ref('notemart__study') }}),

memberships as (
    select
        case_id,
        'rule' as source,
        rule as name
    from matches
    where purpose = 'phenotype'
    union all
    select
        case_id,
        'code' as source,
        code_system || ' ' || code as name
    from case_codes
    union all
    select
        attributes.case_id,
        'slice' as source,
        attributes.name || '=' || attributes.value as name
    from attributes
    inner join study on attributes.name = 'site' or list_contains(study.slices, attributes.name)
),

model_scores as (
    select
        models.task,
        scores.case_id,
        models.model || if(scores.class = '1', '', ' for the class ' || scores.class) as name,
        if(scores.score_kind = 'rule', 'flag', 'score') as kind,
        -- Ranks would magnify the small shift between one fit and the next, so only a fixed score is ranked.
        case
            when scores.score_kind = 'rule' then scores.score
            when not models.learns
                then percent_rank() over (partition by models.task, models.model, scores.class order by scores.score)
            when scores.score_kind = 'margin' then (1 + tanh(scores.score)) / 2
            else scores.score
        end as value
    from scores
    inner join models on scores.task = models.task and scores.model = models.model
    semi join cases on models.task = cases.task
    where scores.repeat = 1 and scores.class is not null and models.model != 'majority'
),

means as (
    select
        task,
        name,
        kind,
        avg(value) as value
    from model_scores
    group by all
)

select distinct
    cases.task,
    cases.case_id,
    memberships.source,
    memberships.name,
    'group' as kind,
    1::double as value
from cases
inner join memberships on cases.case_id = memberships.case_id
union all
select
    cases.task,
    cases.case_id,
    'model' as source,
    means.name,
    means.kind,
    coalesce(model_scores.value, means.value) as value
from cases
inner join means on cases.task = means.task
left join model_scores
    on cases.task = model_scores.task and cases.case_id = model_scores.case_id and means.name = model_scores.name
