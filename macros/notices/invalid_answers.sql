{# Notice: A model that reads reports gave no valid answer for some of them.
   Why:    That method has no values for those reports.
   Remedy: The message gives the cause where it is known. Another method can be preferred. #}
{% macro notice_invalid_answers() %}
    with mentions as (select * from {{ ref('notemart__extracted_mentions') }})

    select
        'llm' as subject,
        method as about,
        format(
            'The method {} gave no valid answer for {}{}.',
            method, {{ notemart.counted('count(*)', 'report') }}, regexp_extract(left_out, ':.*')
        ) as message
    from mentions
    where starts_with(left_out, 'the model gave no valid answer')
    group by method, left_out
{% endmacro %}
