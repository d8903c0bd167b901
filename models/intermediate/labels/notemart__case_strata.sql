with needs as (select * from {{ ref('notemart__study_needs') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

gaps as (select * from {{ ref('notemart__data_gaps') }}),

-- A rule that lacks its data would put every case in one stratum, as if the sample were a simple random one.
factors as (
    select needs.* from needs
    anti join gaps on needs.part = gaps.part and needs.task = gaps.task
    where needs.part = 'strata of' and needs.kind in ('rule', 'attribute')
),

levels as (
    select
        factors.task,
        cases.case_id,
        factors.need || '=' || case
            when factors.kind = 'rule' then if(matches.case_id is null, 'no', 'yes')
            else coalesce(attributes.value, '(missing)')
        end as level
    from factors
    cross join cases
    left join matches
        on factors.need = matches.rule and factors.timeframe = matches.timeframe and cases.case_id = matches.case_id
    left join attributes on factors.need = attributes.name and cases.case_id = attributes.case_id
)

select
    task,
    case_id,
    string_agg(level, ', ' order by level) as stratum
from levels
group by all
