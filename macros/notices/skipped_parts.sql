{# Notice: A model, a cohort or another part of the study did not run.
   Why:    It has no results.
   Remedy: The message gives the reason, which is most often data or labels that are lacking. #}
{% macro notice_skipped_parts() %}
    with skipped_parts as (select * from {{ ref('notemart__skipped_parts') }}),

    by_reason as (
        select
            -- A part such as `strata of` has no plural.
            part || if(count(*) > 1 and not ends_with(part, ' of'), 's', '') as parts,
            if(part = 'model', task, null) as of_task,
            reason,
            {{ notemart.listed('name') }} as names
        from skipped_parts
        where not (awaits_labels and name = 'majority')
        group by part, of_task, reason
    )

    select
        'skipped' as subject,
        if(count(of_task) = 1, min(of_task), null) as task,
        names as about,
        format(
            'Skipped the {} {}{}: {}.',
            parts, names, coalesce(' for ' || {{ notemart.listed('of_task') }}, ''), reason
        ) as message
    from by_reason
    group by parts, names, reason
{% endmacro %}
