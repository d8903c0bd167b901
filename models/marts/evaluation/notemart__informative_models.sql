with classes as (select * from {{ ref('notemart__guessing_p_values') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

models as (
    select
        task,
        model,
        min(p_value) * count(p_value) as p_value
    from classes
    group by all
),

judged as (
    select
        *,
        -- One of many models can pass by luck, so the task must first show a signal by Bonferroni's rule.
        min(p_value) over of_task * count(p_value) over of_task < 0.05 as task_has_signal
    from models
    window of_task as (partition by task)
)

select
    judged.task,
    judged.model,
    coalesce(judged.task_has_signal and judged.p_value < 0.025, false) as beats_guessing,
    {{ notemart.published_p('if(judged.p_value > 1, 1, judged.p_value)') }} as p_value,
    designs.slice
from judged
inner join designs on judged.task = designs.task
