with mentions as (select * from {{ ref('notemart__rule_mentions') }})

-- A rule that serves a phenotype and a prediction has each mention twice. Only `counts` and `left_out` can differ.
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
    max(left_out) as left_out
from mentions
group by all
