with case_slices as (select * from {{ ref('notemart__case_slices') }}),

cases as (select * from {{ ref('notemart__cases') }}),

study as (select * from {{ ref('notemart__study') }})

select
    case_id,
    slice
from case_slices
where slice != 'all' and not is_band  -- that risk rises with age, say, is no sign of drift
union
select
    cases.case_id,
    'year=' || year(cases.index_at) as slice
from cases
inner join study on study.has_calendar
where cases.index_at is not null
