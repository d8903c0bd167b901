{# Notice: Terms that define a phenotype's label were taken out of a text field.
   Why:    A model that read them would only repeat the rule. But every phenotype model of that field loses them.
   Remedy: Give a model of another task a text field of its own, if it should read them. #}
{% macro notice_masked_terms() %}
    with documents as not materialized (select * from {{ ref('notemart__documents') }})

    select
        'labels' as subject,
        field as about,
        format(
            'Terms that define a label are masked in the field {}, in {}. No phenotype model reads them there, '
            || 'not even a frozen one. Give the models of another task their own field if they should.',
            field, {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from documents
    where is_masked
    group by field
{% endmacro %}
