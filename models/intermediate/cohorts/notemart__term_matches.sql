with mentions as (select * from {{ ref('notemart__rule_mentions') }}),

rules as (select * from {{ ref('notemart__study_rules') }})

select
    mentions.rule,
    mentions.timeframe,
    mentions.case_id,
    arg_min(mentions.context, mentions.mention) as evidence,
    list(mentions.dated_at order by mentions.dated_at)[rules.min_count] as met_at
from mentions
inner join rules on mentions.rule = rules.rule
where mentions.counts
group by mentions.rule, mentions.timeframe, mentions.case_id, rules.min_count
having count(*) >= rules.min_count
