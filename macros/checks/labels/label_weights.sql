{# Fault:  Only some of a task's labels have a weight, one case has two weights, or the weights look like chances.
   Why:    The population's figures would rest on a guess. This is always an error, and cannot be accepted.
   Remedy: Give each labelled case one weight, which is one over its chance of being drawn. #}
{% macro check_label_weights() %}
    with given_labels as (select * from {{ ref('notemart__given_labels') }}),

    cases as (
        select task, min(_file) as _file, count(distinct weight) as weights, count(weight) < count(*) as lacks_weight
        from given_labels
        where task in (select weighted.task from given_labels as weighted where weighted.weight is not null)
        group by task, case_id
    )

    select
        'label_weights' as check_name,
        'error' as severity,
        task as subject,
        count(*) as n,
        format(
            '{}, column weight: task {} has weights, but {} with {}. Give each labelled case one weight.',
            min(_file), task, {{ notemart.counted('count(*)', 'case') }},
            case
                when bool_and(lacks_weight) then 'a label that has none'
                when bool_and(weights > 1) then 'different ones'
                else 'none or different ones'
            end
        ) as message
    from cases
    where lacks_weight or weights > 1
    group by task
    union all
    select
        'label_weights' as check_name,
        'error' as severity,
        task as subject,
        count(distinct case_id) as n,
        format(
            '{}, column weight: no weight of task {} is above 1, so they look like chances of being drawn. Give one '
            || 'over each chance. If they are relative weights, scale them so that the smallest is 1.',
            min(_file), task
        ) as message
    from given_labels
    group by task
    having max(weight) <= 1 and min(weight) < max(weight)
{% endmacro %}
