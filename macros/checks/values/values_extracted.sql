{# Fault:  A model's reports gave none of its values, or none of a value that most of a frozen model's training cases had.
   Why:    Every case would be scored as one without a finding.
   Remedy: Check the report's `note_types`, and add the reports' wording to its type. #}
{% macro check_values_extracted() %}
    with needs as (select * from {{ ref('notemart__study_value_needs') }}),

    summaries as not materialized (select * from {{ ref('notemart__value_summaries') }}),

    cases as not materialized (select * from {{ ref('notemart__listed_cases') }}),

    skipped as (select * from {{ ref('notemart__skipped_parts') }}),

    study as (select * from {{ ref('notemart__study') }}),

    found as (select distinct window_key, name_key, unit from summaries where source != 'measurements'),

    of_reports as (
        select needs.*, found.name_key is not null as is_found
        from needs
        left join found on {{ notemart.meets_need('found', 'needs') }}
        anti join skipped on needs.part = skipped.part and needs.model = skipped.name and needs.task = skipped.task
        where needs.source != 'measurements'
    ),

    lacking as (
        select part, model, task, source, 'any value that it reads' as absent
        from of_reports
        where part = 'model' and not (select is_partial from study)
        group by all
        having not bool_or(is_found)

        union all

        select part, model, task, source, {{ notemart.first_quoted('name') }} || ', which most of its training cases had'
        from of_reports
        where is_usual and not is_found and {{ notemart.has_many_cases('cases') }}
        group by part, model, task, source
    )

    select
        'values_extracted' as check_name,
        task as subject,
        1 as n,
        format(
            'Cannot run the {} {}: no {} report in its window gave {}. Check the note types and the wording.',
            part, model, source, absent
        ) as message
    from lacking
{% endmacro %}
