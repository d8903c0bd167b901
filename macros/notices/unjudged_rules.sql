{# Notice: A task that is being reviewed has a rule, and no model reads it.
   Why:    Only models are judged, so the review would give the rule no PPV or sensitivity.
   Remedy: Add a model that is the rule. #}
{% macro notice_unjudged_rules() %}
    with tasks as (select * from {{ ref('notemart__study_tasks') }}),

    designs as (select * from {{ ref('notemart__task_designs') }}),

    unlabelled as (select * from {{ ref('notemart__unlabelled_tasks') }}),

    progress as (select * from {{ ref('notemart__review_progress') }}),

    models as (select * from {{ ref('notemart__study_models') }}),

    reviewed as (
        select task from unlabelled where fault is null
        union
        select task from progress
        union
        select task from designs where design != 'none'
    )

    select
        'next_step' as subject,
        task,
        format(
            'Task {}: no model reads the rule {}, so its accuracy cannot be judged. Add this to the study: `models: {}`.',
            task,
            array_to_string(unread_rules, ' or '),
            '{' || array_to_string(
                list_transform(unread_rules, lambda name: name || '_rule: {rule: {' || task || ': ' || name || '}}'), ', '
            ) || '}'
        ) as message
    from tasks
    where
        kind = 'binary' and len(unread_rules) > 0
        and task in (select reviewed.task from reviewed) and task in (select models.task from models)
{% endmacro %}
