{# Fault:  A setting such as `evaluation.slices` or a task's `only` names a column in which no case has a value.
   Why:    The slice would be missing, or the population empty.
   Remedy: Correct the column's name, or add it to the cases. #}
{% macro check_known_attributes() %}
    with study as (select * from {{ ref('notemart__study') }}),

    populations as (select * from {{ ref('notemart__study_populations') }}),

    attributes as (select * from {{ ref('notemart__case_attributes') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    labels as not materialized (select * from {{ ref('notemart__original_labels') }}),

    named as (
        select unnest(slices) as name, 'evaluation.slices' as setting from study
        union
        select sites_pooled_by, 'evaluation.site_pools' from study where sites_pooled_by is not null
        union
        select attribute as name, format('tasks.{}.only', task) as setting from populations
        union
        select unnest(first_case_by) as name, format('tasks.{}.first_case', task) as setting from tasks
        union
        -- Patients who are only being scored have not left yet.
        select unnest(lost_if)['attribute'] as name, format('tasks.{}.lost_if', task) as setting from tasks
        where task in (select labels.task from labels)
    )

    select
        'data_for_models' as check_name,
        named.setting as subject,
        0 as n,
        format('{}: cases has no values in a column {}.', named.setting, named.name) as message
    from named
    inner join study on not study.is_partial
    anti join attributes on named.name = attributes.name
{% endmacro %}
