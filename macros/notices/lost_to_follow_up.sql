{# Notice: One case in twenty or more was not followed to the end of the window at risk, and has no label.
   Why:    Such a case is kept if it had the outcome and left out if it had not, so the risk is overstated.
   Remedy: Shorten the window, or give followed_until if outcomes are known beyond the stay. #}
{% macro notice_lost_to_follow_up() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    counts as (
        select
            task_cases.task,
            count(*) as cases,
            count(*) filter (where outcomes.status in ('lost', 'ongoing')) as lost
        from task_cases
        inner join outcomes on task_cases.task = outcomes.task and task_cases.case_id = outcomes.case_id
        where task_cases.excluded_because is null and outcomes.original_label is not null
        group by all
    )

    select
        'follow_up' as subject,
        task,
        format(
            'Task {}: follow-up stops inside the window at risk for {} of {:,} ({:.0f}%), with no outcome by then. '
            || 'Leaving them out overstates the risk. Shorten the window, or give followed_until if outcomes are '
            || 'known beyond the stay.',
            task, {{ notemart.counted('lost', 'case') }}, cases, 100 * lost / cases
        ) as message
    from counts
    where 20 * lost >= cases
{% endmacro %}
