{# Notice: The engine behind a frozen model's rules has changed since it was frozen.
   Why:    Its scores may differ from those that were validated.
   Remedy: Validate it again, or freeze a new model. #}
{% macro notice_changed_rule_engines() %}
    with engines as (select * from {{ ref('notemart__study_frozen_engines') }})

    select
        'frozen' as subject,
        model as about,
        format(
            'Rules of {} have changed since {} was frozen. Its rules run as they do today, so its scores may differ.',
            engine, model
        ) as message
    from engines
    where engine != 'markup'
{% endmacro %}
