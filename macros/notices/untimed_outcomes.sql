{# Notice: Outcomes that have no time were taken to lie in the window at risk.
   Why:    One that came before the prediction is then counted as predicted, which flatters a model.
   Remedy: Give the labels an occurred_at, or the codes a coded_at. #}
{% macro notice_untimed_outcomes() %}
    with events as ({{ notemart.events_with_and_without_times() }})

    select
        'follow_up' as subject,
        task,
        format(
            'Task {}: the outcome has no time in {}, and was taken to lie in the window at risk. Give {} to check that.',
            task, {{ notemart.counted('untimed', 'case') }}, if(untimed_given > 0, 'occurred_at', 'coded_at')
        ) as message
    from events
    where not is_fault and (needs_times or (timed > 0 and untimed_given > 0))
{% endmacro %}
