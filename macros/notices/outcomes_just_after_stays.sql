{# Notice: Some outcomes are dated within a day after the stay ended, and count as no outcome in hospital.
   Why:    A death is often certified after the bed was given up, so they may belong to the stay.
   Remedy: If they do, map ended_at to the later of the two times. #}
{% macro notice_outcomes_just_after_stays() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }})

    select
        'follow_up' as subject,
        tasks.task,
        format(
            'Task {}: the outcome is dated less than a day after the stay in {}, and counts as none. If it happened in '
            || 'hospital, map ended_at to the later of the two times.',
            tasks.task, {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from outcomes
    inner join task_cases on outcomes.task = task_cases.task and outcomes.case_id = task_cases.case_id
    inner join tasks on outcomes.task = tasks.task
    where
        tasks.in_hospital and task_cases.step is null and outcomes.has_outcome and outcomes.status = 'none'
        and outcomes.closes_at = outcomes.follow_up_ends_at
        and outcomes.occurred_at < outcomes.closes_at + interval 1 day
    group by tasks.task
{% endmacro %}
