with needs as (select * from {{ ref('notemart__study_needs') }}),

rules as (select * from {{ ref('notemart__study_rules') }}),

document_parts as not materialized (select * from {{ ref('notemart__document_parts') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

-- A case that also has English notes is judged by those.
without_english as (
    select
        field,
        timeframe,
        case_id
    from document_parts
    where left_out is null
    group by all
    having not bool_or(coalesce(is_english, true))
)

select distinct
    rules.rule,
    needs.timeframe,
    without_english.case_id,
    'not in English' as reason
from needs
inner join rules on needs.kind = 'rule' and needs.need = rules.rule
inner join without_english
    on rules.english_field = without_english.field and needs.timeframe = without_english.timeframe

union all

-- Without a later note, a case was not followed up, which is not to say that nothing happened.
select distinct
    rules.rule,
    needs.timeframe,
    cases.case_id,
    'no text after index_at' as reason
from needs
inner join rules on needs.kind = 'rule' and needs.need = rules.rule and needs.timeframe = 'outcome'
cross join cases
anti join document_parts
    on
        rules.field = document_parts.field and cases.case_id = document_parts.case_id
        and document_parts.timeframe = 'outcome' and document_parts.left_out is null
