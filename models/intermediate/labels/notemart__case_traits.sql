{{ config(materialized='view') }}

-- What is known of labelled and unlabelled cases alike. A case without a row has the value 0.
with cases as not materialized (select * from {{ ref('notemart__undesigned_cases') }}),

matches as not materialized (select * from {{ ref('notemart__rule_matches') }}),

case_codes as not materialized (select * from {{ ref('notemart__case_codes') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

scores as not materialized (select * from {{ ref('notemart__scores') }}),

frozen_scores as not materialized (select * from {{ ref('notemart__frozen_scores') }}),

models as (select * from {{ ref('notemart__study_models') }}),

study as (select * from {{ ref('notemart__study') }}),

memberships as (
    select
        case_id,
        'rule' as source,
        rule as name
    from matches
    where timeframe = 'phenotype'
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

every_score as (
    select
        scores.*,
        models.learns
    from scores
    inner join models on scores.task = models.task and scores.model = models.model
    where scores.repeat = 1 and models.model != 'majority'
    union all by name
    select
        * replace (model || ' (frozen)' as model),
        false as learns
    from frozen_scores
),

model_scores as (
    select
        task::varchar as task,
        case_id,
        model || if(class = '1', '', ' for the class ' || class) as name,
        if(score_kind = 'rule', 'flag', 'score') as kind,
        -- Ranks would magnify the small shift between one fit and the next, so only a fixed score is ranked.
        case
            when score_kind = 'rule' then score
            when not learns then percent_rank() over (partition by task, model, class order by score)
            when score_kind = 'margin' then (1 + tanh(score)) / 2
            else score
        end as value
    from every_score
    where class is not null and task in (select cases.task from cases)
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
