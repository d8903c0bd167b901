{# Notice: Some cases' stay or follow-up ends before their index time.
   Why:    One of the two times is probably wrong. Such a case is left out, unless it has an outcome in the window.
   Remedy: Correct index_at, ended_at or followed_until. #}
{% macro notice_ends_before_index() %}
    with outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    cases as not materialized (select * from {{ ref('notemart__cases') }}),

    ineligible as (select * from {{ ref('notemart__ineligible_cases') }})

    select
        'follow_up' as subject,
        outcomes.task,
        format(
            'Task {} leaves out {} whose ended_at or followed_until is before index_at. Check those times.',
            outcomes.task, {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from outcomes
    inner join cases on outcomes.case_id = cases.case_id
    anti join ineligible on outcomes.task = ineligible.task and outcomes.case_id = ineligible.case_id
    where outcomes.had_ended and outcomes.follow_up_ends_at < cases.index_at
    group by outcomes.task
{% endmacro %}
