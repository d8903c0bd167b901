with predictions as not materialized (select * from {{ ref('notemart__fold_predictions') }}),

coverage as (
    select
        task,
        model,
        count(distinct case_id) as cases
    from predictions
    where repeat = 1
    group by all
)

select
    first_model.task,
    first_model.model as model_a,
    second_model.model as model_b,
    least(first_model.cases, second_model.cases)
    = max(greatest(first_model.cases, second_model.cases)) over (partition by first_model.task) as both_score_all
from coverage as first_model
inner join coverage as second_model
    on first_model.task = second_model.task and first_model.model < second_model.model
