{# Stands for a document's text. That of a lone note is the note's own hash. #}
{% macro document_hash(documents) -%}
    case
        when {{ documents }}.code_text is null and len({{ documents }}.note_hashes) = 1 then {{ documents }}.note_hashes[1]
        else sha256(concat_ws(' ', nullif(array_to_string({{ documents }}.note_hashes, ' '), ''), {{ documents }}.code_text))
    end
{%- endmacro %}


{# The text that reviewers read, without masks, for each case, field and timeframe of some `documents`. #}
{% macro unmasked_texts(documents) %}
    with parts as (
        select
            case_id, field, timeframe,
            if(is_masked, unmasked_code_text, code_text) as code_text,
            coalesce(unmasked_note_hashes, note_hashes) as read_hashes
        from {{ documents }}
    ),

    notes as (
        select case_id, field, timeframe, unnest(read_hashes) as text_hash, generate_subscripts(read_hashes, 1) as position
        from parts
    ),

    texts as (
        select distinct text_hash, text from {{ ref('notemart__texts') }}
        where text_hash in (select text_hash from notes)
    ),

    joined as (
        select case_id, field, timeframe, string_agg(text, e'\n\n' order by position) as text
        from notes inner join texts using (text_hash)
        group by all
    )

    select case_id, field, timeframe, concat_ws(e'\n\n', joined.text, parts.code_text) as text
    from parts left join joined using (case_id, field, timeframe)
{% endmacro %}
