{# Notice: Cases have no text after index_at, from which a term rule was to take a prediction's label.
   Why:    Their outcome is unknown, so they get no label. Those who were followed up may be the sicker.
   Remedy: Add the later notes to the rule's field, or give those cases rows in `labels`. #}
{% macro notice_no_follow_up() %}
    with unanswered as (select * from {{ ref('notemart__unanswered_cases') }})

    select
        'labels' as subject,
        rule as about,
        format(
            'The rule {} gives no label to {} with no text after index_at in its field.',
            rule, {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from unanswered
    where reason = 'no text after index_at'
    group by rule
{% endmacro %}
