{# Fault:  Cases with the same text have different labels.
   Why:    No model of the text can get them all right, so a label is wrong or rests on something else.
   Remedy: Review them. #}
{% macro measure_conflicting_text() %}
    with labels as (select * from {{ ref('notemart__task_labels') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    needs as (select * from {{ ref('notemart__study_needs') }}),

    documents as (select * from {{ ref('notemart__documents') }}),

    fields as (select distinct task, need as field from needs where kind = 'text'),

    texts as (
        select
            labels.task,
            labels.case_id,
            labels.corrected_label,
            string_agg(coalesce(documents.unmasked_hash, documents.text_hash) order by documents.field)
                as text_key
        from labels
        inner join tasks on labels.task = tasks.task and tasks.kind != 'continuous'
        inner join fields on labels.task = fields.task
        inner join documents
            on labels.case_id = documents.case_id and fields.field = documents.field
            and tasks.timeframe = documents.timeframe
        where labels.label is not null
        group by labels.task, labels.case_id, labels.corrected_label
    )

    select 'conflicting_text' as check_name, task, case_id as subject
    from texts
    qualify count(distinct corrected_label) over (partition by task, text_key) > 1
{% endmacro %}


{% macro check_conflicting_text() %}
    {{ notemart.beyond_limit(
        'conflicting_text', 'identical text has different labels in {}. Review them.', counts_cases=true
    ) }}
{% endmacro %}
