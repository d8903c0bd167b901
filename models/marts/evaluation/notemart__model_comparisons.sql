with corrected_t as not materialized (select * from {{ ref('notemart__comparison_p_values') }}),

shuffled as (select * from {{ ref('notemart__randomisation_p_values') }}),

tests as (
    select
        *,
        'corrected_t' as test
    from corrected_t
    union all by name
    select
        corrected_t.* exclude (p_value, margin, reason),  -- noqa: RF02
        'randomisation' as test,
        shuffled.margin,
        if(corrected_t.estimate is null, null, shuffled.p_value) as p_value,
        if(corrected_t.estimate is null, corrected_t.reason, null) as reason
    from corrected_t
    inner join shuffled using (task, model_a, model_b)
    where corrected_t.metric = 'f1'
),

adjusted as ({{ notemart.adjusted_comparisons('tests', ['task', 'class', 'metric', 'test']) }})

select
    task,
    class,
    model_a,
    model_b,
    metric,
    {{ notemart.published('estimate') }} as difference,
    test,
    {{ notemart.published_p('p_value') }} as p_value,
    {{ notemart.published_p('p_adjusted') }} as p_adjusted,
    n::bigint as n,
    folds,
    reason,
    {{ notemart.difference_interval('estimate', 'margin', 'metric') }},
    family,
    {{ notemart.slice_of('adjusted') }}
from adjusted
