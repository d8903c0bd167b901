{# Notice: A case's urine stage depends on whether identical rows are duplicates or separate volumes.
   Why:    Either guess could be wrong, so the case has no stage.
   Remedy: Give the rows a source, or set `kdigo.identical_urine_rows`. #}
{% macro notice_identical_urine_rows() %}
    with doubts as (select * from {{ ref('notemart__kdigo_urine_doubts') }})

    select
        'kdigo' as subject,
        format(
            'The urine stage of {} is null: it depends on whether identical rows are duplicates or separate volumes. '
            || 'Give the rows a source, or set kdigo.identical_urine_rows to count_once or count_each.',
            {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from doubts
    having count(*) > 0
{% endmacro %}
