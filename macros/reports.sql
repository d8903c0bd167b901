{# One row per report of a type, with a column for each field that the mart's YAML lists. #}
{% macro wide_reports(report) %}
    {% set node = notemart.mart_node(report ~ '_reports') %}
    with notes as (select * from {{ ref('notemart__report_notes') }}),

    extracted as (select * from {{ ref('notemart__preferred_values') }})

    select
        notes.note_id,
        {% for name, column in (node.columns.items() if node else []) if name not in ('note_id', 'flagged_fields') %}
        max(extracted.value_{{ 'number' if column.data_type == 'double' else 'text' }})
            filter (where extracted.field = '{{ name }}' and extracted.status != 'implausible') as {{ name }},
        {% endfor %}
        count(*) filter (where extracted.status in ('conflict', 'implausible', 'unread')) as flagged_fields
    from notes
    left join extracted on notes.note_id = extracted.note_id
    where notes.report_type = '{{ report }}'
    group by notes.note_id
{% endmacro %}
