{# Fault:  Some of a task's events have a time and others have none, and its window needs one.
   Why:    Counting the others could let in events from outside the window, and leaving them out would lower the risk.
   Remedy: Give each event a time. #}
{% macro check_timed_outcomes() %}
    with events as ({{ notemart.events_with_and_without_times() }})

    select
        'window_at_risk' as check_name,
        task as subject,
        untimed as n,
        format(
            'Task {}: {} with the outcome cannot be placed in the window at risk, for want of a time that others have. {}',
            task, {{ notemart.counted('untimed', 'case') }},
            if(
                untimed_given > 0,
                'Give each an occurred_at, such as the end of the stay for a death, or leave its value empty.',
                'Give the codes of its rule a coded_at.'
            )
        ) as message
    from events
    where is_fault
{% endmacro %}


{# For each binary prediction, the analysed events that have no time, and whether that stops the build. #}
{% macro events_with_and_without_times() %}
    with outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    counts as (
        select
            outcomes.task,
            count(outcomes.occurred_at) as timed,
            count(*) filter (where task_cases.step is null and outcomes.occurred_at is null) as untimed,
            count(outcomes.labellers) filter (where task_cases.step is null and outcomes.occurred_at is null)
                as untimed_given
        from outcomes
        inner join task_cases on outcomes.task = task_cases.task and outcomes.case_id = task_cases.case_id
        where outcomes.has_outcome
        group by all
    )

    select
        counts.*,
        tasks.risk_opens > 0 or tasks.risk_closes is not null as needs_times,
        -- A code rule has a window of its own, which vouches for an undated code from index_at on.
        needs_times and counts.timed > 0 and (counts.untimed_given > 0 or tasks.risk_opens > 0) as is_fault
    from counts
    inner join tasks on counts.task = tasks.task
    where tasks.kind = 'binary' and tasks.purpose = 'prediction' and counts.untimed > 0
{% endmacro %}
