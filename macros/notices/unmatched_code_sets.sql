{# Notice: A code set that a rule names matches no code in the data.
   Why:    The rule finds no case by it.
   Remedy: Check that the set and the data name the same code system. #}
{% macro notice_unmatched_code_sets() %}
    with rules as (select * from {{ ref('notemart__study_rules') }}),

    members as (select * from {{ ref('notemart__code_set_members') }}),

    codes as (select * from {{ ref('notemart__codes') }}),

    named as (select unnest(code_sets) as code_set from rules)

    select distinct
        'code_sets' as subject,
        named.code_set as about,
        format('The code set {} matches no code in the data.', named.code_set) as message
    from named
    anti join members on named.code_set = members.code_set
    where exists (select 1 from codes)
{% endmacro %}
