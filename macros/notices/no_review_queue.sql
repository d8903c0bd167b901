{# Notice: A task has no review queue, since none of its models is shown to beat guessing.
   Why:    Such a model doubts every label of the rarer class, whether it is right or wrong.
   Remedy: Check that the labels belong to these cases, and that the models read the notes that would show them. #}
{% macro notice_no_review_queue() %}
    with informative as (select * from {{ ref('notemart__informative_models') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }})

    select
        'labels' as subject,
        informative.task,
        format(
            'Task {} has no review queue: no model is shown to be better than guessing, so its doubts would say '
            || 'nothing about a label. Check that the labels belong to these cases, or label more.',
            informative.task
        ) as message
    from informative
    inner join tasks on informative.task = tasks.task and tasks.is_reviewed
    where informative.model != 'majority'
    group by informative.task
    having not bool_or(informative.beats_guessing)
{% endmacro %}
