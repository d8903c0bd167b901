{# Notice: Some labelled cases are left out of the validation on later cases.
   Why:    Its figures hold for the later cases of new patients, and those who come back may be the sicker.
   Remedy: Date the undated cases. The others are left out so that nothing from the future reaches a model. #}
{% macro notice_left_out_of_temporal() %}
    with parts as (select * from {{ ref('notemart__temporal_split') }})

    select
        'evaluation' as subject,
        task,
        format(
            'The validation of {} on later cases leaves out {} {}.',
            task,
            {{ notemart.counted('n', 'case') }},
            case part
                when 'undated' then 'without a value of ' || split_by
                when 'patient in training' then 'of patients who are also trained on'
                else 'whose outcome was not yet known at ' || split_at
            end
        ) as message
    from parts
    where part not in ('trained on', 'tested')
{% endmacro %}
