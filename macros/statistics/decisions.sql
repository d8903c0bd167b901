{# Aggregates of two boolean expressions, for any select. An undefined figure is null. weights.sql explains `weight`. #}

{% macro share(part, whole, weight=none) -%}
    ({{ notemart.total('(' ~ part ~ ') and (' ~ whole ~ ')', weight) }}::double
        / nullif({{ notemart.total('(' ~ part ~ ') is not null and (' ~ whole ~ ')', weight) }}::double, 0))
{%- endmacro %}

{% macro ppv(truth, flagged, weight=none) -%} {{ notemart.share(truth, flagged, weight) }} {%- endmacro %}

{% macro npv(truth, flagged, weight=none) -%}
    {{ notemart.share('not (' ~ truth ~ ')', 'not (' ~ flagged ~ ')', weight) }}
{%- endmacro %}

{% macro sensitivity(truth, flagged, weight=none) -%} {{ notemart.ppv(flagged, truth, weight) }} {%- endmacro %}

{% macro specificity(truth, flagged, weight=none) -%} {{ notemart.npv(flagged, truth, weight) }} {%- endmacro %}

{% macro f1(truth, flagged, weight=none) -%}
    {% set hits = notemart.total('(' ~ truth ~ ') and (' ~ flagged ~ ')', weight) %}
    {% set errors = notemart.total('(' ~ truth ~ ') != (' ~ flagged ~ ')', weight) %}
    (2 * {{ hits }}::double / nullif(2 * {{ hits }}::double + {{ errors }}::double, 0))
{%- endmacro %}

{% macro brier(truth, probability, weight=none) -%}
    {{ notemart.mean('pow(' ~ probability ~ ' - (' ~ truth ~ ')::int, 2)', weight) }}
{%- endmacro %}
