{# Fault:  Cases, classes, models and repeats multiply to more scores than a build may hold.
   Why:    The build would run out of memory after hours of fitting.
   Remedy: Use fewer repeats or models. #}
{% macro check_within_limits() %}
    with labels as (select * from {{ ref('notemart__task_labels') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    models as (select * from {{ ref('notemart__study_models') }}),

    study as (select * from {{ ref('notemart__study') }})

    select
        'within_limits' as check_name,
        'folds.repeats' as subject,
        sum(greatest(1, len(tasks.labels) - 1)) * max(study.repeat_count) as n,
        format(
            'The study would make {:,} scores, and the limit is {:,}. Use fewer repeats or models.',
            n::bigint,
            max(study.most_scores)
        ) as message
    from labels
    inner join tasks on labels.task = tasks.task
    inner join models on labels.task = models.task
    cross join study
    where labels.corrected_label is not null
    having n > max(study.most_scores)
{% endmacro %}
