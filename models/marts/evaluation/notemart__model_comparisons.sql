with adjusted as ({{ notemart.holm(ref('notemart__comparison_p_values'), ['task', 'class', 'metric', 'test']) }})

select
    task,
    class,
    model_a,
    model_b,
    metric,
    {{ notemart.published('difference') }} as difference,
    test,
    {{ notemart.published_p('p_value') }} as p_value,
    {{ notemart.published_p('p_adjusted') }} as p_adjusted,
    n::bigint as n,
    folds,
    reason
from adjusted
