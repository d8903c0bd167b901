with shares as (select * from {{ ref('notemart__class_shares') }}),

intervals as (select * from {{ ref('notemart__prevalence_intervals') }}),

study as (select * from {{ ref('notemart__study') }}),

explained as (
    select
        shares.*,
        case
            when shares.withheld_because is not null then shares.withheld_because
            when shares.n < study.min_events
                then 'too few cases: ' || shares.n || ' of the ' || study.min_events || ' needed'
        end as reason,
        if(reason is null, {{ notemart.published('shares.share') }}, null) as value
    from shares
    cross join study
),

limited as (
    select
        explained.*,
        {{ notemart.interval('explained.value', 'intervals') }},
        explained.share * explained.population as estimate
    from explained
    left join intervals on {{ notemart.same('explained', 'intervals', ['task', 'class', 'slice']) }}
),

-- The labelled cases are known, so only the others can move the number.
counted as (
    select
        *,
        if(reason is null, estimate, null) as cases,
        if(reason is null, least(estimate, greatest(events, ci_low * population)), null) as low,
        if(reason is null, greatest(estimate, least(population - n + events, ci_high * population)), null) as high
    from limited
)

select
    task,
    class,
    slice,
    value,
    {{ notemart.published_cases('cases') }} as cases,
    ci_low,
    ci_high,
    reason,
    {{ notemart.published_cases('low') }} as cases_ci_low,
    {{ notemart.published_cases('high') }} as cases_ci_high,
    {{ notemart.published_cases('population') }} as population,
    if(withheld_because is null, n, null) as n,
    if(withheld_because is null, events, null) as events
from counted
