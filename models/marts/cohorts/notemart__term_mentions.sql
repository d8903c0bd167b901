with mentions as (select * from {{ ref('notemart__rule_mentions') }})

-- A rule has each mention once for each timeframe that it serves. Only `counts` and `left_out` can differ.
select
    rule,
    case_id,
    note_id,
    span_start,
    span_end,
    evidence,
    section,
    array_to_string(assertions, ', ') as assertions,  -- BI tools cannot read a list
    cue,
    bool_or(counts) as counts,
    mention,
    code,
    if(bool_and(timeframe = 'outcome'), max(left_out), max(left_out) filter (where timeframe != 'outcome')) as left_out,
    bool_or(counts) filter (where timeframe = 'outcome') as counts_as_outcome
from mentions
group by all
