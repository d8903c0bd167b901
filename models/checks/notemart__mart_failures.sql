-- Each mart's grain and column types come from its YAML, so a new mart is checked without a word here.
with failures as (
    select
        'no_patient_in_two_folds' as check_name,
        'folds' as subject,
        count(*) as n,
        'patients are in more than one fold of a repeat' as problem
    from (
        select patient_id from {{ ref('notemart__folds') }}
        group by repeat, patient_id
        having count(distinct fold) > 1
    )

    {% for mart in notemart.marts() %}
        {% set relation, node = ref('notemart__' ~ mart), notemart.mart_node(mart) %}
        {% if node %}
            union all
            select 'unique_grain', '{{ mart }}', count(*), 'keys have more than one row'  -- noqa
            from (select 1 from {{ relation }} group by {{ node.config.meta.grain }} having count(*) > 1)  -- noqa
            {% for name, column in node.columns.items() %}
                {% if column.data_type == 'double' %}
                    union all
                    select 'no_nan', '{{ mart }}', count(*), 'rows have a {{ name }} that is not finite'  -- noqa
                    from {{ relation }} where not isfinite({{ name }})  -- noqa
                {% elif name in ('case_id', 'task') %}
                    union all
                    select 'relationships', '{{ mart }}', count(mart.{{ name }}), 'rows have an unknown {{ name }}'  -- noqa
                    from {{ relation }} as mart
                    anti join {{ ref('notemart__cases' if name == 'case_id' else 'notemart__study_tasks') }} using ({{ name }})  -- noqa
                {% endif %}
            {% endfor %}
        {% endif %}
    {% endfor %}
)

-- depends_on: {{ ref('notemart__cases') }}
-- depends_on: {{ ref('notemart__study_tasks') }}
select
    check_name,
    'error' as severity,
    subject,
    n,
    format('In the mart {}, {} {}. This is a fault in notemart: please report it.', subject, n, problem) as message
from failures
where n > 0
