{# Fault:  A phenotype's model reads a value that was extracted from the very words that give the label.
   Why:    It would only repeat the label's rule, and look perfect.
   Remedy: List other `fields`. #}
{% macro check_extracts_its_label() %}
    with needs as (select * from {{ ref('notemart__study_value_needs') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    mentions as not materialized (select * from {{ ref('notemart__rule_mentions') }}),

    extracted as not materialized (select * from {{ ref('notemart__preferred_values') }}),

    skipped as (select * from {{ ref('notemart__skipped_parts') }}),

    label_fields as (
        select distinct tasks.task, extracted.report, extracted.field
        from tasks
        inner join mentions on tasks.label_rule = mentions.rule and tasks.purpose = 'phenotype' and mentions.counts
        inner join extracted
            on
                mentions.note_id = extracted.note_id and extracted.status = 'stated'
                and mentions.span_start < extracted.span_end and mentions.span_end > extracted.span_start
    ),

    leaks as (
        select distinct needs.model, needs.task, label_fields.field
        from needs
        inner join label_fields
            on
                needs.task = label_fields.task and needs.source = label_fields.report
                and coalesce(needs.name_key = label_fields.field, true)
        anti join skipped on needs.part = skipped.part and needs.model = skipped.name and needs.task = skipped.task
        where needs.part = 'model'
    )

    select
        'extracts_its_label' as check_name,
        task as subject,
        count(*) as n,
        format(
            'The model {} reads {}, extracted from the words that define the label of {}. List other `fields`.',
            model, {{ notemart.listed('field') }}, task
        ) as message
    from leaks
    group by model, task
{% endmacro %}
