{# Notice: Some measurements are impossible, undated, empty, not numbers, or of a kind that nothing reads.
   Why:    KDIGO staging or a model's features do without them.
   Remedy: If they should count, correct their names, values, units or dates. `attrition` has each name's number. #}
{% macro notice_unusable_measurements() %}
    with attrition as (select * from {{ ref('notemart__attrition') }})

    select
        'attrition' as subject,
        format(
            'Left out {} of measurements: {}{}.',
            {{ notemart.counted('sum(n)', 'row') }}, reason,
            if(
                count(field) = 0, '',
                ' (' || array_to_string(list(field order by n desc, field)[:3], '; ')
                || if(count(*) > 3, ' and others)', ')')
            )
        ) as message
    from attrition
    where unit = 'measurement' and reason != 'belongs to no case'
    group by reason, field is null
{% endmacro %}
