with document_parts as (select * from {{ ref('notemart__document_parts') }}),

parts as (
    select * replace (coalesce(plain_text, text) as text) from document_parts
    where left_out is null
),

joined as (
    select
        case_id,
        field,
        purpose,
        concat_ws(
            e'\n\n',
            string_agg(text, e'\n\n' order by type_order, dated_at, note_id) filter (where unit = 'note'),
            string_agg(text, '; ' order by type_order, position, dated_at, code, text) filter (where unit = 'code')
        ) as text,
        list(code order by type_order, position, dated_at, code) filter (where unit = 'code') as codes,
        max(dated_at) as latest_at
    from parts
    group by case_id, field, purpose
)

select
    *,
    sha256(text) as text_hash
from joined
