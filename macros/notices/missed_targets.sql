{# Notice: A threshold cannot be shown to meet its target, or fell short of it in the cross-validation.
   Why:    A cohort would not be what was asked for, so it gets no members.
   Remedy: Lower the target to what can be reached, label more cases, or use a better model. #}
{% macro notice_missed_targets() %}
    with missed as (select * from {{ ref('notemart__missed_targets') }}),

    cohorts as (select * from {{ ref('notemart__study_cohorts') }}),

    designs as (select * from {{ ref('notemart__task_designs') }}),

    worded as (
        select
            missed.*,
            cohorts.cohort,
            designs.design,
            if(missed.target_metric = 'ppv', 'PPV', missed.target_metric) as metric
        from missed
        inner join designs on missed.task = designs.task
        left join cohorts on missed.task = cohorts.task and missed.model = cohorts.model
    )

    select
        'threshold' as subject,
        task,
        model as about,
        if(
            cohort is null,
            format('The model {} misses its {} of {} for {}. ', model, metric, target, task),
            format('The cohort {} is refused, and has no members: it misses its {} of {}. ', cohort, metric, target)
        )
        || if(
            reachable is null,
            format('It reached {:.2f} in the cross-validation. ', floor(100 * cross_validated) / 100),
            format(
                'The highest {} that it can reach with 95% confidence is {:.2f}, so some fits flag {} case. ',
                metric, reachable, if(target_metric = 'sensitivity', 'every', 'no')
            )
        )
        || if(
            reachable is null or design = 'none',
            '',
            'An interval in `model_metrics` can be higher, since it uses all the labels. A promise must hold in every '
            || 'fold, on its training labels alone, and allows for one more error as heavy as any that the sample '
            || 'could have missed. '
        )
        || 'Lower the target, label more cases, or use a better model.' as message
    from worded
    where is_measured

    union all

    select
        'threshold' as subject,
        task,
        model as about,
        if(cohort is null, 'The model ' || model, format('The cohort {} is refused, and has no members: it', cohort))
        || format(
            ' cannot be shown to meet its {} of {}, since no labels stand for the population of {}. Read a validation '
            || 'sample, or give the threshold as a score with `at`.',
            metric, target, task
        ) as message
    from worded
    where not is_measured
{% endmacro %}
