{# Fault:  Too many of a task's cases have no label.
   Why:    The labelled cases may not stand for the population.
   Remedy: Label more, or narrow the task with `only`. #}
{# Great Expectations measures it, in the model `validations`. #}
{% macro check_missing_rate() %}
    {{ notemart.beyond_limit(
        'missing_rate', 'the share of cases without a label is too high: {}. Label more, or narrow it with `only`.'
    ) }}
{% endmacro %}
