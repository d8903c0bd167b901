{# Fault:  A document for a prediction task holds text from after its moment of prediction.
   Why:    A model would read the outcome that it is meant to predict.
   Remedy: document_parts leaves such text out, so this is a fault in notemart. Report it. #}
{% macro check_no_text_after_index() %}
    with documents as (select * from {{ ref('notemart__documents') }}),

    fields as (select * from {{ ref('notemart__study_fields') }}),

    cases as (select * from {{ ref('notemart__cases') }})

    select
        'no_text_after_index' as check_name,
        documents.field as subject,
        count(*) as n,
        format('A prediction task would read text from after its moment in the field {}.', documents.field) as message
    from documents
    inner join cases on documents.case_id = cases.case_id
    inner join fields on documents.field = fields.field and documents.timeframe = fields.timeframe
    where
        fields.purpose = 'prediction'
        and documents.latest_at > {{ notemart.hours_after('cases.index_at', 'fields.predict_at') }}
    group by documents.field
{% endmacro %}
