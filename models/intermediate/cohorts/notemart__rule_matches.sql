with code_matches as (select * from {{ ref('notemart__code_matches') }}),

term_matches as (select * from {{ ref('notemart__term_matches') }})

select
    rule,
    timeframe,
    case_id,
    evidence,
    met_at
from code_matches
where not is_undecided
union all
select
    rule,
    timeframe,
    case_id,
    evidence,
    met_at
from term_matches
