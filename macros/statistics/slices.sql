{# The rows of `metrics`, and a null with the reason for each slice of which a task's labels can say nothing. #}
{% macro with_withheld_slices(metrics, task_slices, by=[]) %}
    select * from {{ metrics }}
    union all by name
    select
        {% for column in ['task', 'model', 'class', 'metric'] + by %}measured.{{ column }}, {% endfor %}
        slices.slice,
        slices.withheld_because as reason
    from {{ metrics }} as measured
    inner join {{ task_slices }} as slices on measured.task = slices.task
    where slices.withheld_because is not null
{% endmacro %}


{# The column `slice`, for a mart that has no subgroups: whom the figures of the task of `rows` are about. #}
{% macro slice_of(rows) -%}
    (select slice from {{ ref('notemart__task_designs') }} as designs where designs.task = {{ rows }}.task) as slice
{%- endmacro %}
