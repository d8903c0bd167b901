select * from (  -- noqa
    values
    {% for mart in notemart.marts() + ['quality_failures'] %}
        {% set relation, node = ref('notemart__' ~ mart), notemart.mart_node(mart) %}
        {% for name, column in (node.columns.items() if node else []) %}
            (
                '{{ mart }}',
                {{ notemart.literal(relation) }},
                '{{ node.config.meta.grain }}',
                {{ notemart.literal(node.description) }},
                '{{ name }}',
                {{ notemart.literal(column.description) }}
            ),
        {% endfor %}
    {% endfor %}
    (null, null, null, null, null, null)
) as listed (mart, relation, grain, mart_description, column_name, description)
where mart is not null
