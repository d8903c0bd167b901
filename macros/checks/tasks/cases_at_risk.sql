{# Fault:  A task's times leave it no labelled case, or no case has the index_at from which they count.
   Why:    That is more often a column that is missing or mapped wrongly than a fact about the patients.
   Remedy: Check index_at, ended_at, followed_until and occurred_at against `predict_at` and `at_risk`. #}
{% macro check_cases_at_risk() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    ineligible as (select * from {{ ref('notemart__ineligible_cases') }}),

    models as (select * from {{ ref('notemart__study_models') }}),

    study as (select * from {{ ref('notemart__study') }}),

    counts as (
        select
            task_cases.task,
            count(*) as cases,
            count(outcomes.original_label) as labelled,
            count(outcomes.label) filter (where not outcomes.had_ended) as still_labelled,
            count(*) filter (where task_cases.excluded_because = 'no index_at') as undated,
            mode(coalesce(task_cases.excluded_because, task_cases.unlabelled_because))
                filter (where outcomes.original_label is not null) as commonest_reason
        from task_cases
        inner join outcomes on task_cases.task = outcomes.task and task_cases.case_id = outcomes.case_id
        anti join ineligible on task_cases.task = ineligible.task and task_cases.case_id = ineligible.case_id
        group by all
    )

    select
        'window_at_risk' as check_name,
        counts.task as subject,
        counts.cases as n,
        if(
            counts.undated = counts.cases,
            format('Task {}: predict_at counts from index_at, which no case has.', counts.task),
            format(
                'Task {}: its times leave no case with a label. The commonest reason is "{}". Check index_at, '
                || 'ended_at, followed_until and occurred_at against predict_at and at_risk.',
                counts.task, counts.commonest_reason
            )
        ) as message
    from counts
    inner join study on not study.is_partial
    where
        counts.undated = counts.cases
        -- A task that only frozen models score needs no labels.
        or (counts.labelled > 0 and counts.still_labelled = 0 and counts.task in (select models.task from models))
{% endmacro %}
