{# An aggregate of doubles in a fixed order. Parallel sums differ in the sixteenth digit, which can tip a rounding. #}
{% macro steady(aggregate, number) -%}
    {{ aggregate }}({{ number }} order by {{ number }})
{%- endmacro %}


{# Twelve decimals. Adding 0 turns -0 into 0. #}
{% macro published(number) -%}
    (round(({{ number }})::double, 12) + 0)
{%- endmacro %}


{# An estimated number of cases. Six decimals hide the rounding of its weights. #}
{% macro published_cases(number) -%}
    round(({{ number }})::double, 6)
{%- endmacro %}


{# A p-value keeps ten significant digits, however small it is. #}
{% macro published_p(number) -%}
    printf('%.9e', {{ number }})::double
{%- endmacro %}


{# The columns ci_low and ci_high. An interval always holds its estimate, and a null estimate has none. #}
{% macro interval(value, intervals) -%}
    if({{ value }} is null or {{ intervals }}.ci_low is null, null,
        least({{ value }}, {{ notemart.published(intervals ~ '.ci_low') }})) as ci_low,
    if({{ value }} is null or {{ intervals }}.ci_high is null, null,
        greatest({{ value }}, {{ notemart.published(intervals ~ '.ci_high') }})) as ci_high
{%- endmacro %}
