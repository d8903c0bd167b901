{# Notice: The reviewers of a label's latest round differ.
   Why:    Neither verdict is applied, and the case keeps the label that it had.
   Remedy: Settle it in a later round. #}
{% macro notice_disputed_labels() %}
    with disputed_labels as (select * from {{ ref('notemart__disputed_labels') }})

    select
        'review' as subject,
        task,
        format(
            'Task {}: reviewers differ on {}: {}. Each is disputed until a later round settles it, and keeps the label '
            || 'that it had. They head the next review sheet.',
            task, {{ notemart.counted('count(*)', 'label') }}, string_agg(case_id, ', ' order by case_id)
        ) as message
    from disputed_labels
    group by task
{% endmacro %}
