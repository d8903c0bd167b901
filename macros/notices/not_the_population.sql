{# Notice: A task's labels do not stand for its whole population.
   Why:    A PPV or a sensitivity from cases that were picked can be far from the population's.
   Remedy: State how the labels were sampled, or draw a validation sample. #}
{% macro notice_not_the_population() %}
    with designs as (select * from {{ ref('notemart__task_designs') }})

    select
        'design' as subject,
        task,
        format(
            'Task {} has no figures for its population, only for the slice `{}`: {}.', task, slice, reason
        ) as message
    from designs
    where slice != 'all' and cases > 0
{% endmacro %}
