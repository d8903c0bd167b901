{# Notice: Reports have words or a number for a field that a method could not read.
   Why:    The field has no value for them, not even its default.
   Remedy: Read their evidence in `extracted_values`, and add the wording to the report type. #}
{% macro notice_unread_values() %}
    with extracted as (select * from {{ ref('notemart__extracted_values') }})

    select
        'reports' as subject,
        report as about,
        format(
            'The method {} could not read {} in {} reports. See the status unread in extracted_values.',
            method, {{ notemart.counted('count(*)', 'value') }}, report
        ) as message
    from extracted
    where status = 'unread'
    group by method, report
{% endmacro %}
