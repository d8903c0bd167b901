{# A string as an SQL literal. #}
{% macro literal(text) -%}
    '{{ text | trim | replace("'", "''") }}'
{%- endmacro %}


{# A count with its noun, such as "1 case" or "1,200 cases". #}
{% macro counted(count, noun) -%}
    (format('{:,}', ({{ count }})::bigint) || ' {{ noun }}' || if({{ count }} = 1, '', 's'))
{%- endmacro %}


{# An aggregate that lists a column in order, such as "a, b and c". #}
{% macro listed(column) -%}
    regexp_replace(string_agg({{ column }}, ', ' order by {{ column }}), ', ([^,]*)$', ' and \1')
{%- endmacro %}


{# An aggregate that lists names which may hold commas themselves, such as 'Calcium, total', 'Sodium'. #}
{% macro quoted(column) -%}
    string_agg('''' || {{ column }} || '''', ', ' order by {{ column }})
{%- endmacro %}


{# A join condition under which nulls match. #}
{% macro same(left, right, columns) -%}
    {% for column in columns %}
    {{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }} {{ 'and' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The rows of all the queries, with their columns matched by name. #}
{% macro union_of(queries) %}
    {% for query in queries %}
    select * from ({{ query }})
    {{ 'union all by name' if not loop.last }}
    {% endfor %}
{% endmacro %}
