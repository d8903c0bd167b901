{# Fault:  A task had labels, and its times leave it none.
   Why:    That is more often a column that is missing or mapped wrongly than a fact about the patients.
   Remedy: Check index_at, ended_at, followed_until and occurred_at against `predict_at` and `at_risk`. #}
{% macro check_cases_at_risk() %}
    with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

    outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

    ineligible as (select * from {{ ref('notemart__ineligible_cases') }}),

    models as (select * from {{ ref('notemart__study_models') }}),

    study as (select * from {{ ref('notemart__study') }})

    select
        'window_at_risk' as check_name,
        outcomes.task as subject,
        count(*) as n,
        format(
            'Task {}: its times leave no case with a label. The commonest reason is "{}". Check index_at, '
            || 'ended_at, followed_until and occurred_at against predict_at and at_risk.',
            outcomes.task, mode(coalesce(task_cases.excluded_because, task_cases.unlabelled_because))
        ) as message
    from outcomes
    inner join task_cases on outcomes.task = task_cases.task and outcomes.case_id = task_cases.case_id
    anti join ineligible on outcomes.task = ineligible.task and outcomes.case_id = ineligible.case_id
    -- A task that only frozen models score needs no labels.
    semi join models on outcomes.task = models.task
    inner join study on not study.is_partial
    where outcomes.original_label is not null
    group by outcomes.task
    having bool_and(outcomes.label is null or outcomes.had_ended)
{% endmacro %}
