with fold_differences as (select * from {{ ref('notemart__fold_differences') }}),

paired as (
    select
        task,
        class,
        model_a,
        model_b,
        metric,
        count(*) as folds,
        corr(value_a, value_b order by repeat, fold) as correlation,
        case
            when count(*) < 3 then 'fewer than three folds have this figure for both models'
            when
                min(value_a) = max(value_a) or min(value_b) = max(value_b)
                then 'one model has the same figure in every fold'
        end as reason
    from fold_differences
    where value_a is not null and value_b is not null
    group by task, class, model_a, model_b, metric
)

select
    * replace (if(reason is null, {{ notemart.published('correlation') }}, null) as correlation),
    {{ notemart.slice_of('paired') }}
from paired
