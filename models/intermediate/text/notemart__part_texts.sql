{{ config(materialized='view') }}

with notes as not materialized (select * from {{ ref('notemart__notes') }}),

document_parts as not materialized (select * from {{ ref('notemart__document_parts') }})

select
    text_hash,
    trimmed_text as text,
    plain_hash,
    plain_text,
    is_english
from notes
where text_hash is not null

union all

select distinct
    text_hash,
    code_text as text,
    null as plain_hash,
    null as plain_text,
    null as is_english
from document_parts
where unit = 'code' and text_hash is not null
