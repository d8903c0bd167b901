with documents as (select * from {{ ref('notemart__documents') }}),

fields as (select * from {{ ref('notemart__study_fields') }}),

embeddings as (select * from {{ ref('notemart__embeddings') }}),

windowed as (
    select distinct text_hash from embeddings
    where windows > 1
)

select
    documents.field,
    fields.purpose,
    count(*) as cases_with_text,
    count(distinct documents.text_hash) as distinct_texts,
    median(documents.characters)::double as median_characters,
    count(windowed.text_hash) as cases_windowed,
    fields.predict_at
from documents
inner join fields on documents.field = fields.field and documents.timeframe = fields.timeframe
left join windowed on documents.text_hash = windowed.text_hash
group by all
