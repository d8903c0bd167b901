{# Notice: A term looks like a list of terms, as "chf, hf" does.
   Why:    It is read as one phrase, which notes hardly ever have.
   Remedy: Write [chf, hf]. For one phrase, leave out the comma. From version 2 of the study file it is an error. #}
{% macro notice_lists_as_phrases() %}
    with rules as (select * from {{ ref('notemart__study_rules') }})

    select
        'rules' as subject,
        rule as about,
        format('Rule {}: {}', rule, unnest(term_warnings)) as message
    from rules
{% endmacro %}
