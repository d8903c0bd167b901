{# Notice: Some outcomes in the window at risk are dated after their case's follow-up ended.
   Why:    Those cases are kept, while the like of them without an outcome are left out, so the risk is overstated.
   Remedy: If outcomes are known beyond the stay, say until when with followed_until. #}
{% macro notice_outcomes_after_follow_up() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    counts as (
        select
            outcomes.task,
            count(*) filter (
                where task_cases.step is null and outcomes.status = 'outcome'
                and outcomes.occurred_at > outcomes.follow_up_ends_at
            ) as later,
            bool_or(outcomes.had_ended or outcomes.status = 'lost') as leaves_some_out
        from outcomes
        inner join task_cases on outcomes.task = task_cases.task and outcomes.case_id = task_cases.case_id
        group by all
    )

    select
        'follow_up' as subject,
        task,
        format(
            'Task {}: the outcome is dated after the end of follow-up in {}. They are kept, while cases that ended as '
            || 'early without it are left out. If outcomes are known beyond the stay, give followed_until.',
            task, {{ notemart.counted('later', 'case') }}
        ) as message
    from counts
    where later > 0 and leaves_some_out
{% endmacro %}
