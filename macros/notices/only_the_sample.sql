{# Notice: A task has strata or weights, and nearly all of its cases have a label.
   Why:    The data may hold only the sample. Then strata weigh nothing, and only the weights know the population.
   Remedy: Add the cases that were not sampled, or give each label one over its chance of being drawn. #}
{% macro notice_only_the_sample() %}
    with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

    designs as (select * from {{ ref('notemart__task_designs') }}),

    case_strata as (select * from {{ ref('notemart__case_strata') }}),

    shares as (select task, count(label) / count(*) as labelled from labels group by task),

    messages as (
        select
            task,
            case
                when design in ('none', 'strata') and labelled > 0.8 and task in (select task from case_strata)
                    then format(
                        'Task {}: its `strata` do {}, since {:.0f}% of its cases have a label. If these are only '
                        || 'the sampled cases, the figures do not hold for the population. Add the cases that were '
                        || 'not sampled, or give each label a `weight`.',
                        task, if(design = 'none', 'nothing', 'little'), 100 * labelled
                    )
                when design = 'weights' and labelled > 0.9
                    then format(
                        'Task {} holds only its sample, so `prevalence` takes the sum of the weights for the '
                        || 'population. Its numbers of cases hold only if each weight is one over the chance of being '
                        || 'drawn. With relative weights, use only its shares.',
                        task
                    )
            end as message
        from designs
        inner join shares using (task)
    )

    select 'design' as subject, task, message from messages where message is not null
{% endmacro %}
