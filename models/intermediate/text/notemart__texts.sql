{{ config(materialized='view') }}

with notes as not materialized (select * from {{ ref('notemart__notes') }}),

masked_texts as not materialized (select * from {{ ref('notemart__masked_texts') }})

select
    text_hash,
    trimmed_text as text
from notes
where text_hash is not null

union all

select
    plain_hash as text_hash,
    plain_text as text
from notes
where plain_hash is not null

union all

select
    masked_hash as text_hash,
    masked_text as text
from masked_texts
