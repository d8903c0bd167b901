with exclusions as (select * from {{ ref('notemart__study_exclusions') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

unanswered as (select * from {{ ref('notemart__unanswered_cases') }}),

reasons as (
    select
        rule,
        timeframe,
        case_id,
        'excluded by the rule ' || rule as reason
    from matches
    union all
    -- To keep such a case would be to say that it does not meet the rule.
    select
        rule,
        timeframe,
        case_id,
        'not in English, so the excluding rule ' || rule || ' has no answer' as reason
    from unanswered
)

select
    exclusions.task,
    reasons.case_id,
    min(reasons.reason) as reason
from exclusions
inner join reasons on exclusions.rule = reasons.rule and exclusions.timeframe = reasons.timeframe
group by all
