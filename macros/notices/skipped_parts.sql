{# Notice: A model, a cohort or another part of the study did not run.
   Why:    Its rows are missing from the marts.
   Remedy: The message gives the reason, which is most often data or labels that are lacking. #}
{% macro notice_skipped_parts() %}
    with skipped_parts as (select * from {{ ref('notemart__skipped_parts') }}),

    by_reason as (
        select part, if(part = 'model', task, null) as task, reason, string_agg(name, ', ' order by name) as names
        from skipped_parts
        where not (awaits_labels and name = 'majority')
        group by all
    )

    select
        'skipped' as subject,
        format(
            'Skipped the {} {}{}: {}.',
            part, names, coalesce(' for ' || string_agg(task, ', ' order by task), ''), reason
        ) as message
    from by_reason
    group by part, names, reason
{% endmacro %}
