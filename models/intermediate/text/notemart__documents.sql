{% set joined_text %}
    concat_ws(
        e'\n\n',
        string_agg(text, e'\n\n' order by type_order, dated_at, note_id) filter (where unit = 'note'),
        string_agg(text, '; ' order by type_order, position, dated_at, code, text) filter (where unit = 'code')
    )
{% endset %}

with document_parts as (select * from {{ ref('notemart__document_parts') }}),

masked_texts as (select * from {{ ref('notemart__masked_texts') }}),

parts as (
    select * replace (coalesce(plain_text, text) as text) from document_parts
    where left_out is null
),

-- A code goes with its description, since it would tell as much.
masked_parts as (
    select
        parts.* exclude (text, code),  -- noqa: RF02
        case
            when masked_texts.text is null then parts.text
            when parts.unit = 'note' then nullif(masked_texts.masked_text, '')
        end as text,
        if(masked_texts.text is null, parts.code, null) as code,
        masked_texts.text is not null as is_masked
    from parts
    left join masked_texts
        on parts.field = masked_texts.field and parts.text = masked_texts.text and parts.timeframe = 'phenotype'
),

-- A case keeps its row even if no text is left, as to drop it would select by the label.
for_models as (
    select
        case_id,
        field,
        timeframe,
        {{ joined_text }} as text,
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
        {{ joined_text }} as unmasked_text
    from parts
    where field in (select masked_texts.field from masked_texts)
    group by case_id, field, timeframe
)

select
    for_models.* exclude (is_masked),  -- noqa: RF02
    sha256(for_models.text) as text_hash,
    if(for_models.is_masked, for_reviewers.unmasked_text, null) as unmasked_text
from for_models
left join for_reviewers using (case_id, field, timeframe)
