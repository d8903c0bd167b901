{# Notice: A prediction has too few cases or events for the number of predictors that some models were fitted on.
   Why:    Such a model's weights and risks would change with another sample, though its figures are from held-out cases.
   Remedy: Add cases, or name fewer predictors. The mart sample_sizes says how many cases each model needs. #}
{% macro notice_too_few_cases() %}
    with sizes as (select * from {{ ref('notemart__sample_sizes') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }})

    select
        'sample_size' as subject,
        sizes.task,
        {{ notemart.listed('sizes.model') }} as about,
        format(
            'Task {} has too few {} for the predictors of {}. See the mart sample_sizes.',
            sizes.task, if(tasks.kind = 'continuous', 'cases', 'events'), about
        ) as message
    from sizes
    inner join tasks on sizes.task = tasks.task
    where sizes.to_fit = 'too few' and tasks.purpose = 'prediction'
    group by sizes.task, tasks.kind
{% endmacro %}
