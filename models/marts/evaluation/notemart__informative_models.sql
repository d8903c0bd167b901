with classes as (select * from {{ ref('notemart__guessing_p_values') }}),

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
    task,
    model,
    coalesce(task_has_signal and p_value < 0.025, false) as beats_guessing,
    {{ notemart.published_p('if(p_value > 1, 1, p_value)') }} as p_value,
    {{ notemart.slice_of('judged') }}
from judged
