{# Fault:  `evaluation.slices`, `evaluation.site_pools` or a task's `only` names a column in which no case has a value.
   Why:    The slice would be missing, or the population empty.
   Remedy: Correct the column's name, or add it to the cases. #}
{% macro check_known_attributes() %}
    with study as (select * from {{ ref('notemart__study') }}),

    populations as (select * from {{ ref('notemart__study_populations') }}),

    attributes as (select * from {{ ref('notemart__case_attributes') }}),

    named as (
        select unnest(slices) as name, 'evaluation.slices' as setting from study
        union
        select sites_pooled_by, 'evaluation.site_pools' from study where sites_pooled_by is not null
        union
        select attribute as name, format('tasks.{}.only', task) as setting from populations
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
