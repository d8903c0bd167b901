with predictions as (select * from {{ ref('notemart__predictions') }}),

needs as (select * from {{ ref('notemart__study_needs') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

mentions as (select * from {{ ref('notemart__rule_mentions') }}),

model_rules as (
    select
        task,
        name as model,
        need as rule,
        timeframe
    from needs
    where part = 'model' and kind = 'rule'
),

decisions as (
    select
        task,
        case_id,
        model,
        label,
        weight,
        predicted,
        max(score) as score
    from predictions
    where model != 'majority' and class is not null
    group by all
),

evidence as (
    select
        model_rules.task,
        model_rules.model,
        matches.case_id,
        first(matches.evidence order by matches.rule) as evidence
    from model_rules
    inner join matches on model_rules.rule = matches.rule and model_rules.timeframe = matches.timeframe
    group by all
),

-- A mention that counts is among them when its case has fewer than min_count.
dropped_mentions as (
    select
        model_rules.task,
        model_rules.model,
        mentions.case_id,
        format('"{}" ({})', mentions.evidence, coalesce(mentions.dropped_for, 'fewer than min_count')) as account,
        min(mentions.mention) as first_mention
    from model_rules
    inner join mentions on model_rules.rule = mentions.rule and model_rules.timeframe = mentions.timeframe
    group by all
),

dropped as (
    select
        task,
        model,
        case_id,
        left('Dropped ' || string_agg(account, '; ' order by first_mention, account), 200) as evidence
    from dropped_mentions
    group by all
)

select
    decisions.task,
    decisions.case_id,
    decisions.model,
    decisions.label,
    decisions.predicted,
    decisions.score,
    decisions.predicted != decisions.label as is_wrong,
    count(*) over (partition by decisions.task, decisions.case_id, decisions.predicted) as models_agreeing,
    count(*) over in_case as models,
    coalesce(evidence.evidence, dropped.evidence) as evidence,
    decisions.weight
from decisions
left join evidence
    on decisions.task = evidence.task and decisions.model = evidence.model and decisions.case_id = evidence.case_id
left join dropped
    on decisions.task = dropped.task and decisions.model = dropped.model and decisions.case_id = dropped.case_id
window in_case as (partition by decisions.task, decisions.case_id)
qualify models_agreeing < models or is_wrong
