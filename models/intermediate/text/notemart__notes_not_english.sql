with needs as (select * from {{ ref('notemart__study_needs') }}),

rules as (select * from {{ ref('notemart__study_rules') }}),

document_parts as not materialized (select * from {{ ref('notemart__document_parts') }}),

extractions as not materialized (select * from {{ ref('notemart__extractions') }})

select document_parts.note_id
from needs
inner join rules on needs.kind = 'rule' and needs.need = rules.rule
inner join document_parts on rules.english_field = document_parts.field and needs.timeframe = document_parts.timeframe
where not document_parts.is_english and document_parts.left_out is null

union

select note_id from extractions
where left_out = 'not in English'
