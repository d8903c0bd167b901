{# Each fold has its own fit, and fits can give scores on different scales, which must not be ranked against each other.
   A query with the cases of each group and class in which that spoils a figure. Their `ranking_score` is the score's
   percentile within its fold. `relation` has `by`, and case_id, patient_id, fold, class, label, score and weight. #}
{% macro rescaled_scores(relation, by) %}
    {% set keys = (by + ['class']) | join(', ') %}
    with percentiles as (
        select
            {{ keys }}, case_id, patient_id, fold, weight, label = class as is_event,
            {{ notemart.percentile('score', keys, 'weight') }} as pooled,
            {{ notemart.percentile('score', keys ~ ', fold', 'weight') }} as in_fold
        from {{ relation }}
        where class is not null and label is not null and isfinite(score)
    ),

    -- The k-sample Cramér-von Mises statistic, which is about folds - 1 where the folds share a scale.
    -- Unequal weights leave fewer effective patients, by Kish's factor.
    suspects as (
        select {{ keys }} from percentiles
        group by all
        having
            6 * count(distinct patient_id) * pow(avg(weight), 2) / avg(pow(weight, 2))
            * weighted_avg(pow(pooled - in_fold, 2), weight) > 3 * (count(distinct fold) - 1)
    ),

    on_different_scales as (select * from percentiles semi join suspects using ({{ keys }})),

    as_pooled as ({{ notemart.ranking_metrics('on_different_scales', 'is_event', 'pooled', by + ['class'], 'weight') }}),

    within_folds as ({{ notemart.ranking_metrics('on_different_scales', 'is_event', 'in_fold', by + ['class'], 'weight') }}),

    -- The standard error of the change in AUROC. Even a harmless change of scale moves the odd event up or down.
    noise as (
        select {{ keys }}, sqrt(sum(variance * squared_weights)) / sum(events) as standard_error
        from (
            select
                {{ keys }}, fold, sum(weight) as events, sum(pow(weight, 2)) as squared_weights,
                coalesce(var_samp(in_fold - pooled), 0) as variance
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
{% macro percentile(number, partition, weight=none) -%}
    {% set cases = 'count(*)' if weight is none else 'sum(' ~ notemart.exact_weight(weight) ~ ')' %}
    {% set in_order = 'partition by ' ~ partition ~ ' order by ' ~ number %}
    ((2 * {{ cases }} over ({{ in_order }}) - {{ cases }} over ({{ in_order }} range current row))::double
        / (2 * {{ cases }} over (partition by {{ partition }}))::double)
{%- endmacro %}
