{# Notice: Some verdicts on values are for a report, or a field, that has changed since it was read.
   Why:    They are kept, but nothing learns from them or is judged on them.
   Remedy: If the change was not meant, change it back. Otherwise read more reports in the workbench. #}
{% macro notice_set_aside_values() %}
    with verdict_values as (select * from {{ ref('notemart__verdict_values') }})

    select
        'reports' as subject,
        format(
            if(
                answer = 'changed',
                'Set aside the verdicts on {0} of {1}, whose text has changed or is no longer in the study.',
                'The verdicts on {0} of {1} do not count for fields that were added or changed since, such as {2}.'
            ),
            {{ notemart.counted('count(distinct note_id)', 'report') }}, report, coalesce(min(field), '')
        ) as message
    from verdict_values
    where answer in ('changed', 'outdated')
    group by report, answer
{% endmacro %}
