{# Notice: The window at risk can outlast the hours in which kidney injury is staged.
   Why:    A later injury is not looked for, so the label covers less time than the window says.
   Remedy: Raise `creatinine_hours` under `kdigo`, or close the window sooner. #}
{% macro notice_window_beyond_staging() %}
    with tasks as (select * from {{ ref('notemart__study_tasks') }}),

    kdigo as (select * from {{ ref('notemart__study_kdigo') }})

    select
        'follow_up' as subject,
        tasks.task,
        format(
            'Task {}: KDIGO stages only {} hours from index_at, which is less than at_risk can cover. Raise '
            || 'creatinine_hours, or close the window by then.',
            tasks.task, kdigo.creatinine_hours
        ) as message
    from tasks
    inner join kdigo on tasks.label_kdigo is not null and kdigo.creatinine_hours is not null
    where coalesce(tasks.risk_closes > kdigo.creatinine_hours, tasks.in_hospital)
{% endmacro %}
