{# `weight` is an expression for the number of cases that a row stands for. Without it, each row stands for one.
   A row is left out if its weight is null, NaN, infinite, zero or negative. #}

{% macro has_weight(weight) -%}
    {% if weight is none -%} true {%- else -%} (isfinite(({{ weight }})::double) and ({{ weight }}) > 0) {%- endif %}
{%- endmacro %}


{# A weight as a decimal, or null. Sums of decimals are exact, so they do not depend on the order of the rows. #}
{% macro exact_weight(weight) -%}
    if({{ notemart.has_weight(weight) }}, ({{ weight }})::double, null)::decimal(38, 18)
{%- endmacro %}


{# An aggregate: the cases that the rows which meet the condition stand for. #}
{% macro total(condition, weight=none) -%}
    {% if weight is none -%}
        count(*) filter (where {{ condition }})
    {%- else -%}
        coalesce(sum({{ notemart.exact_weight(weight) }}) filter (where {{ condition }}), 0)
    {%- endif %}
{%- endmacro %}


{# An aggregate: the mean of the finite numbers. #}
{% macro mean(number, weight=none) -%}
    {% set counts = 'isfinite((' ~ number ~ ')::double) and ' ~ notemart.has_weight(weight) %}
    {% set term = number if weight is none else '(' ~ number ~ ') * (' ~ weight ~ ')::double' %}
    ({{ notemart.steady('sum', term) }} filter (where {{ counts }}) / {{ notemart.total(counts, weight) }}::double)
{%- endmacro %}


{# An aggregate: whether the weights differ by more than rounding. Equal ones change no figure. #}
{% macro is_uneven(weight) -%}
    (max({{ weight }}) > min({{ weight }}) * (1 + 1e-9))
{%- endmacro %}
