{# A document is its notes, then its codes, with an empty line between any two. It names its notes by their hashes. #}
{% set joined_parts %}
    coalesce(list(hash order by type_order, dated_at, note_id) filter (where unit = 'note' and hash is not null), [])
        as note_hashes,
    string_agg(code_text, '; ' order by type_order, position, dated_at, code, code_text) as code_text
{% endset %}

with document_parts as not materialized (select * from {{ ref('notemart__document_parts') }}),

masked_texts as not materialized (select * from {{ ref('notemart__masked_texts') }}),

parts as not materialized (
    select
        *,
        coalesce(plain_hash, text_hash) as hash
    from document_parts
    where left_out is null
),

-- A code goes with its description, since it would tell as much.
masked_parts as (
    select
        parts.* exclude (hash, code, code_text, characters),  -- noqa: RF02
        masked_texts.text_hash is not null as is_masked,
        if(masked_texts.masked_length = 0, null, coalesce(masked_texts.masked_hash, parts.hash)) as hash,
        coalesce(masked_texts.masked_length, parts.characters) as characters,
        if(is_masked, null, parts.code) as code,
        if(is_masked, null, parts.code_text) as code_text
    from parts
    left join masked_texts
        on parts.field = masked_texts.field and parts.hash = masked_texts.text_hash and parts.timeframe = 'phenotype'
),

-- A case keeps its row even if no text is left, as to drop it would select by the label.
for_models as (
    select
        case_id,
        field,
        timeframe,
        {{ joined_parts }},
        coalesce(sum(characters) filter (where unit = 'note'), 0) as note_characters,
        list(code order by type_order, position, dated_at, code) filter (where code is not null) as codes,
        max(dated_at) as latest_at,
        bool_or(is_masked) as is_masked
    from masked_parts
    group by case_id, field, timeframe
),

for_reviewers as (
    select
        case_id,
        field,
        timeframe,
        {{ joined_parts }}
    from parts
    where field in (select masked_texts.field from masked_texts)
    group by case_id, field, timeframe
)

select
    for_models.* exclude (note_characters),  -- noqa: RF02
    {{ notemart.document_hash('for_models') }} as text_hash,
    (
        for_models.note_characters + coalesce(length(for_models.code_text), 0)
        + 2 * greatest(0, len(for_models.note_hashes) - (for_models.code_text is null)::int)
    )::bigint as characters,
    if(for_models.is_masked, {{ notemart.document_hash('for_reviewers') }}, null) as unmasked_hash,
    if(for_models.is_masked, for_reviewers.note_hashes, null) as unmasked_note_hashes,
    if(for_models.is_masked, for_reviewers.code_text, null) as unmasked_code_text
from for_models
left join for_reviewers using (case_id, field, timeframe)
