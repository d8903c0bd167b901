{# Fault:  A task has a `predict_at`, and no case has an index_at.
   Why:    No case would have a moment of prediction, so all of them would be left out.
   Remedy: Give the cases their index_at. A study that is `partial` goes on without that task's cases. #}
{% macro check_has_index_at() %}
    with tasks as (select * from {{ ref('notemart__study_tasks') }}),

    cases as (select * from {{ ref('notemart__listed_cases') }}),

    study as (select * from {{ ref('notemart__study') }})

    select
        'has_index_at' as check_name,
        tasks.task as subject,
        0 as n,
        format(
            'The task {} has a predict_at, which counts from index_at, but no case has an index_at. '
            || 'Add that column to cases, or map it under `inputs`.',
            tasks.task
        ) as message
    from tasks
    inner join study on not study.is_partial
    where tasks.predict_at != 0 and not exists (select 1 from cases where cases.index_at is not null)
{% endmacro %}
