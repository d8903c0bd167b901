{# Fails on the rows of a table of failures that have this check and severity, and prints their messages. #}
{% test passes_check(model, check, level='error') %}
    {% set offenders %}
        select message from {{ model }} where check_name = '{{ check }}' and severity = '{{ level }}'
    {% endset %}
    {% if execute and flags.WHICH in ('build', 'test') %}
        {% for row in run_query(offenders ~ ' order by message limit 20') %}
            {% do log(level ~ ': ' ~ row[0], info=true) %}
        {% endfor %}
    {% endif %}
    {{ offenders }}
{% endtest %}
