{# Aggregates of two boolean expressions, for any select. An undefined figure is null. #}

{% macro share(part, whole) -%}
    (count(*) filter (where ({{ part }}) and ({{ whole }}))
        / nullif(count(*) filter (where ({{ part }}) is not null and ({{ whole }})), 0))
{%- endmacro %}

{% macro ppv(truth, flagged) -%} {{ notemart.share(truth, flagged) }} {%- endmacro %}

{% macro npv(truth, flagged) -%} {{ notemart.share('not (' ~ truth ~ ')', 'not (' ~ flagged ~ ')') }} {%- endmacro %}

{% macro sensitivity(truth, flagged) -%} {{ notemart.ppv(flagged, truth) }} {%- endmacro %}

{% macro specificity(truth, flagged) -%} {{ notemart.npv(flagged, truth) }} {%- endmacro %}

{% macro f1(truth, flagged) -%}
    (2 * count(*) filter (where ({{ truth }}) and ({{ flagged }})) / nullif(sum(({{ truth }})::int + ({{ flagged }})::int), 0))
{%- endmacro %}

{% macro brier(truth, probability) -%}
    {{ notemart.steady('avg', 'pow(' ~ probability ~ ' - (' ~ truth ~ ')::int, 2)') }}
        filter (where isfinite({{ probability }}))
{%- endmacro %}
