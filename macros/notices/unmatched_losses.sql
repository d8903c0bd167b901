{# Notice: No case has a value that the study lists as a loss to follow-up.
   Why:    If the value is misspelt, the patients who were lost count as having no outcome.
   Remedy: Spell the values under `lost_if` as the data does. #}
{% macro notice_unmatched_losses() %}
    with tasks as (select * from {{ ref('notemart__study_tasks') }}),

    attributes as (select * from {{ ref('notemart__case_attributes') }}),

    originals as not materialized (select * from {{ ref('notemart__original_labels') }}),

    losses as (select task, unnest(lost_if, recursive := true) from tasks)

    select
        'follow_up' as subject,
        losses.task,
        format(
            'tasks.{}.lost_if: no case has {} as its {}. Check the spelling.',
            losses.task, string_agg('"' || losses.value || '"', ' or ' order by losses.value), losses.attribute
        ) as message
    from losses
    semi join originals on losses.task = originals.task
    anti join attributes on losses.attribute = attributes.name and losses.value = lower(attributes.value)
    group by losses.task, losses.attribute
{% endmacro %}
