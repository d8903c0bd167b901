{# Notice: Notes that rules were to read are not in English.
   Why:    The cues and the grammar are English, so they would take "niega fiebre" for a fever.
   Remedy: If your terms and cues are in that language, set `any_language` on the rule or the report type. #}
{% macro notice_not_english() %}
    with notes as (select * from {{ ref('notemart__notes_not_english') }}),

    unanswered as (select * from {{ ref('notemart__unanswered_cases') }})

    select
        'language' as subject,
        format(
            'Rules gave no answer for {} not in English. Set any_language on a rule or a report type whose own words '
            || 'are in that language.',
            {{ notemart.counted('count(*)', 'note') }}
        ) as message
    from notes
    having count(*) > 0

    union all by name

    select
        'language' as subject,
        rule as about,
        format(
            'The rule {} has no answer, neither yes nor no, for {} whose notes are all not in English.',
            rule, {{ notemart.counted('count(distinct case_id)', 'case') }}
        ) as message
    from unanswered
    where reason = 'not in English'
    group by rule
{% endmacro %}
