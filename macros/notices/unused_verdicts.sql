{# Notice: A sample has verdicts for a task or a case that the study no longer has.
   Why:    They are kept, but nothing learns from them or is judged on them.
   Remedy: If the task was renamed or the cases got other ids, change them back. #}
{% macro notice_unused_verdicts() %}
    with verdicts as (select * from {{ ref('notemart__sample_verdicts') }}),

    task_cases as not materialized (select * from {{ ref('notemart__task_cases') }})

    select
        'review' as subject,
        format(
            'The sample {} has verdicts on {} that are not used: the study no longer has their task, or their case '
            || 'as it was read. If a name or an id has changed, change it back.',
            verdicts.sample, {{ notemart.counted('count(distinct verdicts.case_id)', 'chart') }}
        ) as message
    from verdicts
    anti join task_cases on verdicts.task = task_cases.task and verdicts.case_id = task_cases.case_id
    group by verdicts.sample
{% endmacro %}
