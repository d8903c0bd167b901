{# Each fold has its own fit, and fits can give scores on different scales, which must not be ranked against each other.
   A query with the cases of each group and class in which that spoils a figure. Their `ranking_score` is the score's
   percentile within its fold. `relation` has `by`, and case_id, patient_id, fold, class, label and score. #}
{% macro rescaled_scores(relation, by) %}
    {% set keys = (by + ['class']) | join(', ') %}
    with percentiles as (
        select
            {{ keys }}, case_id, patient_id, fold, label = class as is_event,
            {{ notemart.percentile('score', keys) }} as pooled,
            {{ notemart.percentile('score', keys ~ ', fold') }} as in_fold
        from {{ relation }}
        where class is not null and label is not null and isfinite(score)
    ),

    -- The k-sample Cramér-von Mises statistic, which is about folds - 1 where the folds share a scale.
    suspects as (
        select {{ keys }} from percentiles
        group by all
        having 6 * count(distinct patient_id) * avg(pow(pooled - in_fold, 2)) > 3 * (count(distinct fold) - 1)
    ),

    on_different_scales as (select * from percentiles semi join suspects using ({{ keys }})),

    as_pooled as ({{ notemart.ranking_metrics('on_different_scales', 'is_event', 'pooled', by + ['class']) }}),

    within_folds as ({{ notemart.ranking_metrics('on_different_scales', 'is_event', 'in_fold', by + ['class']) }}),

    -- The standard error of the change in AUROC. Even a harmless change of scale moves the odd event up or down.
    noise as (
        select {{ keys }}, sqrt(sum(variance * events)) / sum(events) as standard_error
        from (
            select {{ keys }}, fold, count(*) as events, coalesce(var_samp(in_fold - pooled), 0) as variance
            from on_different_scales
            where is_event
            group by all
        )
        group by all
    )

    select {{ keys }}, case_id, in_fold as ranking_score
    from on_different_scales
    inner join as_pooled using ({{ keys }})
    inner join within_folds using ({{ keys }})
    inner join noise using ({{ keys }})
    where
        within_folds.auroc - as_pooled.auroc > 2 * noise.standard_error
        and (within_folds.auroc - as_pooled.auroc > 0.01 or within_folds.auprc - as_pooled.auprc > 0.03)
{% endmacro %}


{# The share of a partition's numbers that are lower. A tie counts half, and so does the number itself. #}
{% macro percentile(number, partition) -%}
    ((rank() over (partition by {{ partition }} order by {{ number }}) - 1
        + count(*) over (partition by {{ partition }} order by {{ number }}))
        / (2 * count(*) over (partition by {{ partition }})))
{%- endmacro %}
