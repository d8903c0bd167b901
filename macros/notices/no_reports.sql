{# Notice: No note is a report of a kind that the study reads.
   Why:    Nothing is extracted for that kind.
   Remedy: Check its `note_types`. #}
{% macro notice_no_reports() %}
    with fields as (select * from {{ ref('notemart__study_report_fields') }}),

    report_notes as (select * from {{ ref('notemart__report_notes') }})

    select distinct
        'reports' as subject,
        fields.report as about,
        format('No note is a report of the kind {}. Check its note_types.', fields.report) as message
    from fields
    anti join report_notes on fields.report = report_notes.report
{% endmacro %}
