with means as (select * from {{ ref('notemart__mean_p_values') }}),

-- A mean over fewer tasks may leave out the hard ones, so the best is among the models with the most.
leaders as (
    select
        purpose,
        predict_at,
        kind,
        metric,
        first(model_a order by len(tasks) desc, {{ notemart.best_first('metric', 'estimate') }}, model_a) as best
    from means
    where model_b is null and model_a != 'majority'
    group by all
),

tests as (
    select
        means.*,
        leaders.best
    from means
    left join leaders using (purpose, predict_at, kind, metric)
    where means.model_b is not null
),

adjusted as ({{ notemart.adjusted_comparisons('tests', ['purpose', 'predict_at', 'kind', 'metric']) }})

select
    purpose,
    kind,
    model_a,
    model_b,
    metric,
    {{ notemart.published('estimate') }} as difference,
    {{ notemart.difference_interval('estimate', 'margin', 'metric') }},
    {{ notemart.published_p('p_value') }} as p_value,
    {{ notemart.published_p('p_adjusted') }} as p_adjusted,
    family,
    len(tasks) as tasks,
    array_to_string(tasks, ', ') as task_names,
    reason,
    predict_at
from adjusted
