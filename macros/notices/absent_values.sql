{# Notice: No case has a value that a model names, in the window in which it reads it.
   Why:    A model learns nothing from it, and a frozen one scores every case as one that lacks it.
   Remedy: If the data has it, check its name and its dates. #}
{% macro notice_absent_values() %}
    with needs as (select * from {{ ref('notemart__study_value_needs') }}),

    summaries as not materialized (select * from {{ ref('notemart__value_summaries') }}),

    skipped as (select * from {{ ref('notemart__skipped_parts') }}),

    found as (select distinct window_key, name_key, unit from summaries),

    absent as (
        select distinct needs.part, needs.model, needs.window_in_words, {{ notemart.name_read('needs') }} as name
        from needs
        anti join found on {{ notemart.meets_need('found', 'needs') }}
        anti join skipped on needs.part = skipped.part and needs.model = skipped.name and needs.task = skipped.task
        where needs.name is not null
    )

    select
        'measurements' as subject,
        format(
            'No case has {} in {}, so the {} {} {}.',
            {{ notemart.quoted('name') }}, window_in_words, part, model,
            if(part = 'model', 'does without', 'scores every case as one that was not tested')
        ) as message
    from absent
    group by part, model, window_in_words
{% endmacro %}
