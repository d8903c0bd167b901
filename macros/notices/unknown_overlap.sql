{# Notice: It is unknown whether a frozen model learnt from some of the patients that it scores.
   Why:    Their scores could flatter it, so they count in no metric.
   Remedy: Give patient ids and its .patients.npy file, or list it under `new_patients`. #}
{% macro notice_unknown_overlap() %}
    with frozen_predictions as (select * from {{ ref('notemart__frozen_predictions') }})

    select
        'frozen' as subject,
        model as about,
        format(
            'It is unknown whether {} learnt from the patients of {}, so these count in no metric. That takes patient '
            || 'ids, then and now, and its .patients.npy file. If it never saw them, list it under new_patients.',
            model, {{ notemart.counted('count(distinct case_id)', 'case') }}
        ) as message
    from frozen_predictions
    where was_in_training is null
    group by model
{% endmacro %}
