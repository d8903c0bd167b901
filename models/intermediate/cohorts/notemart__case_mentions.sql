with mentions as not materialized (select * from {{ ref('notemart__text_mentions') }}),

parts as not materialized (select * from {{ ref('notemart__document_parts') }})

select
    mentions.mention_id,
    parts.timeframe,
    parts.case_id,
    parts.note_id,
    parts.code,
    parts.left_out,
    parts.dated_at,
    parts.text_start,
    -- A mention has the same number in every timeframe.
    row_number() over (
        partition by mentions.rule, parts.timeframe, parts.case_id
        order by
            parts.dated_at nulls first,
            parts.note_id nulls first,
            parts.code_text nulls first,
            parts.code nulls first,
            mentions.mention_id
    ) as mention
from mentions
inner join parts
    on
        mentions.field = parts.field and mentions.text_hash = parts.text_hash
        and list_contains(mentions.timeframes, parts.timeframe)
