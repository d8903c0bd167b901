with extractions as (select * from {{ ref('notemart__extractions') }})

select distinct
    note_id,
    field,
    method,
    value_number,
    value_text,
    span_start,
    span_end,
    evidence,
    section,
    left_out,
    position,
    range_low,
    range_high,
    probability
from extractions
where status is null
