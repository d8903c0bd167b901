{# Notice: A rule was edited or added after charts of the sample that judges it were read.
   Why:    A rule that was fitted to those charts does better on them than on the population.
   Remedy: Draw a new sample. #}
{% macro notice_edited_rules() %}
    with designs as (select * from {{ ref('notemart__task_designs') }})

    select
        'design' as subject,
        task,
        edited_rules as about,
        format(
            'Task {}: the rule {} was edited or added after charts of the sample {} were read, so its figures may '
            || 'flatter it. For fair ones, run `notemart review sample {} --new --size 200 --out OUT`.',
            task, edited_rules, sample, task
        ) as message
    from designs
    where edited_rules is not null
{% endmacro %}
