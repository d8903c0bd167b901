{{ config(materialized='view') }}

with cases as not materialized (select * from {{ ref('notemart__case_mentions') }}),

mentions as not materialized (select * from {{ ref('notemart__text_mentions') }})

select
    mentions.rule,
    cases.timeframe,
    cases.case_id,
    cases.note_id,
    cases.code,
    cases.left_out,
    cases.mention,
    -- Null for a code, whose text is in no note.
    mentions.span_start + cases.text_start as span_start,
    mentions.span_end + cases.text_start as span_end,
    mentions.evidence,
    mentions.section,
    mentions.assertions,
    mentions.cue,
    mentions.counts and cases.left_out is null and (mentions.is_new or cases.timeframe != 'outcome') as counts,
    coalesce(cases.left_out, mentions.dropped_for) as dropped_for,
    mentions.context,
    cases.dated_at
from cases
inner join mentions on cases.mention_id = mentions.mention_id
