with sample_cases as (select * from {{ ref('notemart__sample_cases') }})

select
    sample,
    task,
    case_id,
    use,
    stratum,
    {{ notemart.published('probability') }} as probability,
    position,
    case when is_disputed then 'disputed' when reviewers is not null then coalesce(label, 'unsure') end as verdict,
    coalesce(reviewers, 0) as reviewers
from sample_cases
where position is not null
