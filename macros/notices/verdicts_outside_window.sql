{# Notice: Some reviewers' verdicts were not used, because the case's times rule them out.
   Why:    A verdict has no time. It cannot move an outcome into the window at risk, or complete a case's follow-up.
   Remedy: Correct the case's occurred_at, ended_at or followed_until. #}
{% macro notice_verdicts_outside_window() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }})

    select
        'follow_up' as subject,
        task,
        format(
            'Task {}: the verdict is not used for {}, whose outcome is dated outside the window at risk or whose '
            || 'follow-up is incomplete. If those times are wrong, correct them in the inputs.',
            task, {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from task_cases
    where has_refused_verdict and excluded_because is null
    group by task
{% endmacro %}
