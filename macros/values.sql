{# What the models, checks and notices of measurements and extracted values share.
   `needs` is a row of study_value_needs. #}

{% macro unit_in_words(unit) -%}
    coalesce(nullif({{ unit }}, ''), 'no unit')
{%- endmacro %}


{# A name, with its unit if a frozen model met it in others too. #}
{% macro name_read(needs) -%}
    ({{ needs }}.name || if(len({{ needs }}.other_units) > 0, ' (' || {{ notemart.unit_in_words(needs ~ '.unit') }} || ')', ''))
{%- endmacro %}


{# A join condition for the summaries that a need reads. One without a name or a unit reads any. #}
{% macro meets_need(summaries, needs) -%}
    {{ summaries }}.window_key = {{ needs }}.window_key
    and coalesce({{ summaries }}.name_key = {{ needs }}.name_key, true)
    and coalesce(coalesce({{ summaries }}.unit, '') = {{ needs }}.unit, true)
{%- endmacro %}


{# Whether there are so many cases that a usual value cannot be absent from all of them by chance. #}
{% macro has_many_cases(cases) -%}
    (select count(*) from {{ cases }}) >= 20
{%- endmacro %}


{# An aggregate that lists the first of some names, such as 'Sodium', 'Urea' and others. #}
{% macro first_quoted(column) -%}
    (
        array_to_string(list(distinct '''' || {{ column }} || '''' order by '''' || {{ column }} || '''')[:5], ', ')
        || if(count(distinct {{ column }}) > 5, ' and others', '')
    )
{%- endmacro %}
