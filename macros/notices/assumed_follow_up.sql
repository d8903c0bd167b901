{# Notice: Cases with no end of follow-up were taken to have been followed for the whole window at risk.
   Why:    One that was lost then counts as having no outcome, so the risk is understated.
   Remedy: Give ended_at, or followed_until where outcomes are known beyond the stay. #}
{% macro notice_assumed_follow_up() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }})

    select
        'follow_up' as subject,
        tasks.task,
        format(
            'Task {}: nothing says when follow-up ended for {}, so it was taken to cover the window at risk. '
            || 'Give {} to check that.',
            tasks.task, {{ notemart.counted('count(*)', 'case') }}, if(tasks.in_hospital, 'ended_at', 'followed_until')
        ) as message
    from outcomes
    inner join task_cases on outcomes.task = task_cases.task and outcomes.case_id = task_cases.case_id
    inner join tasks on outcomes.task = tasks.task
    where
        task_cases.step is null and outcomes.follow_up = 'assumed' and outcomes.occurred_at is null
        and outcomes.label is not null and not (tasks.kind = 'binary' and outcomes.has_outcome)
    group by tasks.task, tasks.in_hospital
{% endmacro %}
