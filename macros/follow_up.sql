{# The last instant that a time can stand for. A date without a time stands for the whole of its day. #}
{% macro latest_instant(time) -%}
    if({{ time }} = date_trunc('day', {{ time }}), {{ time }} + interval 1 day - interval 1 microsecond, {{ time }})
{%- endmacro %}


{# Whether a task states when it predicts or how long it watches. #}
{% macro states_times(tasks) -%}
    ({{ tasks }}.predict_at != 0 or {{ tasks }}.risk_closes is not null or {{ tasks }}.in_hospital)
{%- endmacro %}


{# A reviewer's verdict, or null if the case's times rule it out. `outcomes` has the columns of case_outcomes. #}
{% macro if_admitted(verdict, outcomes) -%}
    if(if({{ verdict }} = '0', {{ outcomes }}.admits_zero, {{ outcomes }}.admits_outcome), {{ verdict }}, null)
{%- endmacro %}


{# An attribute as a number to sort by. Null unless it is a number or an ISO date, since text puts 10 before 7. #}
{% macro as_ordinal(value) -%}
    coalesce(try_cast({{ value }} as double), epoch(try_cast({{ value }} as timestamp)))
{%- endmacro %}
