with needs as (select * from {{ ref('notemart__study_needs') }}),

rules as (select * from {{ ref('notemart__study_rules') }}),

document_parts as not materialized (select * from {{ ref('notemart__document_parts') }}),

-- A case that also has English notes is judged by those.
without_english as (
    select
        field,
        purpose,
        case_id
    from document_parts
    where left_out is null
    group by all
    having not bool_or(coalesce(is_english, true))
)

select distinct
    rules.rule,
    needs.purpose,
    without_english.case_id
from needs
inner join rules on needs.kind = 'rule' and needs.need = rules.rule
inner join without_english on rules.english_field = without_english.field and needs.purpose = without_english.purpose
