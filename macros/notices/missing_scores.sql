{# Notice: A model has no score for some of its task's cases.
   Why:    Its metrics are about fewer cases than the other models'.
   Remedy: Read `model_comparisons`, which uses the cases that both models scored. #}
{% macro notice_missing_scores() %}
    with predictions as (select * from {{ ref('notemart__predictions') }}),

    scored as (select task, model, count(distinct case_id) as cases from predictions group by all),

    -- The majority model scores every case.
    populations as (select task, cases from scored where model = 'majority')

    select
        'missing_scores' as subject,
        scored.task,
        scored.model as about,
        format(
            '{} has no score for {} of {}. It is compared with other models on the cases that both have.',
            scored.model, {{ notemart.counted('populations.cases - scored.cases', 'case') }}, scored.task
        ) as message
    from scored
    inner join populations on scored.task = populations.task and scored.cases < populations.cases
{% endmacro %}
