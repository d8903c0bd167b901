{# Notice: Reports have words or a number for a field that a method could not read.
   Why:    The field has no value for them, not even its default.
   Remedy: Read their evidence in `extracted_values`, and add the wording to the report type. #}
{% macro notice_unread_values() %}
    with extracted as (select * from {{ ref('notemart__extracted_values') }}),

    fields as (select * from {{ ref('notemart__study_report_fields') }})

    select
        'reports' as subject,
        report as about,
        format(
            'The method {} could not read {} in {} reports. See the status unread in extracted_values.',
            method, {{ notemart.counted('count(*)', 'value') }}, report
        ) as message
    from extracted
    -- A merged method speaks for its members.
    semi join fields on extracted.report = fields.report and list_contains(fields.methods, extracted.method)
    where status = 'unread'
    group by method, report
{% endmacro %}
