{# Every metric of rows shaped like `predictions` (class, label, score, score_kind, predicted).
   A query with one row for each group, class and metric: value, n, events, and the reason for a null.
   `ranked_by` is the column that orders the cases, for AUROC, AUPRC and sensitivity at 95% specificity.
   The values use `weight`, while n, events and min_events count rows. Where `waives_min_events` is true of a group's
   rows, PPV, NPV, sensitivity, specificity and F1 are given whenever they are defined. #}
{% macro metrics(relation, by, min_events=1, ranked_by='score', weight=none, waives_min_events='false') %}
    {% set case_weight = none if weight is none else 'case_weight' %}
    {% set keys = by | join(', ') %}
    with scored as not materialized (
        select
            {{ keys }}, class, label, score, score_kind, {{ ranked_by }} as ranking_score,
            label = class as is_event, predicted = class as is_flagged,
            {{ 1 if weight is none else weight }} as case_weight, {{ waives_min_events }} as is_waived
        from {{ relation }}
        where label is not null and isfinite(score) and {{ notemart.has_weight(weight) }}
    ),

    counted as (
        select
            {{ keys }},
            class,
            count(*) as n,
            count(*) filter (where is_event) as events,
            bool_and(is_waived) as is_waived,
            {{ notemart.total('is_event', case_weight) }}::double as positives,
            {{ notemart.total('not is_event', case_weight) }}::double as negatives,
            {{ notemart.total('is_event and is_flagged', case_weight) }}::double as true_positives,
            {{ notemart.total('not is_event and not is_flagged', case_weight) }}::double as true_negatives,
            {{ notemart.ppv('is_event', 'is_flagged', case_weight) }} as ppv,
            {{ notemart.npv('is_event', 'is_flagged', case_weight) }} as npv,
            {{ notemart.sensitivity('is_event', 'is_flagged', case_weight) }} as sensitivity,
            {{ notemart.specificity('is_event', 'is_flagged', case_weight) }} as specificity,
            {{ notemart.f1('is_event', 'is_flagged', case_weight) }} as f1,
            {{ notemart.f1('not is_event', 'not is_flagged', case_weight) }} as negative_f1,
            if(bool_and(score_kind = 'probability'), {{ notemart.brier('is_event', 'score', case_weight) }}, null) as brier
        from scored
        where class is not null
        group by all
    ),

    ranked as ({{ notemart.ranking_metrics('scored', 'is_event', 'ranking_score', by + ['class'], case_weight) }}),

    of_each_class as (
        select
            {{ keys }}, class, metric, value, n, events,
            case
                when is_waived and value is not null and metric in ('ppv', 'npv', 'sensitivity', 'specificity', 'f1')
                    then null
                when events < {{ min_events }} and metric not in ('specificity', 'npv', 'brier')
                    then 'too few events: ' || events || ' of the ' || {{ min_events }} || ' needed'
                when n - events < {{ min_events }} and metric not in ('sensitivity', 'ppv', 'f1', 'brier')
                    then 'too few non-events: ' || n - events || ' of the ' || {{ min_events }} || ' needed'
                when value is not null then null
                when metric = 'brier' then 'the scores are not probabilities'
                when metric = 'ppv' then 'no case was predicted positive'
                when metric = 'npv' then 'no case was predicted negative'
            end as reason
        from (select * from counted inner join ranked using ({{ keys }}, class))
        unpivot include nulls (value for metric in (
            auroc, auprc, sensitivity_at_95_specificity, ppv, npv, sensitivity, specificity, f1, brier
        ))
    ),

    -- A binary task has rows for its positive class only, so its negative class is added here.
    all_classes as (
        select {{ keys }}, class, n, positives + negatives as cases, positives as support, true_positives as correct, f1 from counted
        union all
        select {{ keys }}, class, n, positives + negatives, negatives, true_negatives, negative_f1 from counted
        qualify count(*) over (partition by {{ keys }}) = 1
    ),

    of_all_classes as (
        select {{ keys }}, class, metric, value, n, null as events, null as reason
        from (
            select
                {{ keys }},
                if(min(class) = max(class), min(class), null) as class,
                max(n) as n,
                {{ notemart.steady('sum', 'correct') }} / max(cases) as accuracy,
                {{ notemart.steady('avg', 'f1') }} as f1_macro,
                {{ notemart.steady('sum', 'f1 * support') }} / max(cases) as f1_weighted
            from all_classes
            group by all
        )
        unpivot include nulls (value for metric in (accuracy, f1_macro, f1_weighted))
    ),

    numbers as (select *, try_cast(label as double) as truth from scored where class is null),

    centres as (select {{ keys }}, {{ notemart.mean('truth', case_weight) }} as centre from numbers group by all),

    of_values as (
        select
            {{ keys }}, null as class, metric, value, n, null as events,
            if(value is null, 'every label is the same', null) as reason
        from (
            select
                {{ keys }},
                count(*) as n,
                {{ notemart.mean('abs(score - truth)', case_weight) }} as mae,
                sqrt({{ notemart.mean('pow(score - truth, 2)', case_weight) }}) as rmse,
                {{ notemart.mean('pow(truth - centre, 2)', case_weight) }} as variance,
                if(min(truth) < max(truth), 1 - rmse * rmse / variance, null) as r2
            from (select numbers.*, centre from numbers inner join centres on {{ notemart.same('numbers', 'centres', by) }})
            group by all
        )
        unpivot include nulls (value for metric in (mae, rmse, r2))
    ),

    explained as (
        select * replace (coalesce(
            reason, if(n < {{ min_events }}, 'too few cases: ' || n || ' of the ' || {{ min_events }} || ' needed', null)
        ) as reason)
        from (from of_each_class union all from of_all_classes union all from of_values)
    )

    select * replace (if(reason is null, {{ notemart.published('value') }}, null) as value) from explained
{% endmacro %}


{# The fewest events that the study accepts, for the argument min_events. #}
{% macro study_min_events() -%}
    (select min_events from {{ ref('notemart__study') }})
{%- endmacro %}


{# Holm's step-down adjustment within each family. Rows without a p-value are not counted. #}
{% macro holm(relation, family) %}
    {% set keys = family | join(', ') %}
    select
        * exclude (scaled),
        if(p_value is null, null, least(1, max(scaled) over (partition by {{ keys }} order by p_value))) as p_adjusted
    from (
        select
            *,
            p_value * (
                count(p_value) over (partition by {{ keys }})
                - rank() over (partition by {{ keys }} order by p_value nulls last) + 1
            ) as scaled
        from {{ relation }}
    )
{% endmacro %}


{# As `metrics`, for the weighted `predictions` of one fit, with the calibration metrics and the 95% intervals that
   Python made: the `estimates`. #}
{% macro metrics_with_intervals(predictions, estimates, by, waives_min_events='false') %}
    with counted as (
        {{ notemart.metrics(predictions, by, notemart.study_min_events(), weight='weight', waives_min_events=waives_min_events) }}
    ),

    measured as ({{ notemart.with_calibration('counted', estimates, by) }})

    select measured.*, {{ notemart.interval('measured.value', 'limits') }}
    from measured
    left join {{ estimates }} as limits on {{ notemart.same('measured', 'limits', by + ['class', 'metric']) }}
{% endmacro %}


{# The columns `class` and `metric` of the one row that says why a model has no figures in a task of this kind. #}
{% macro main_class_and_metric(kind) -%}
    if({{ kind }} = 'binary', '1', null) as class,
    case {{ kind }} when 'binary' then 'auroc' when 'continuous' then 'rmse' else 'f1_macro' end as metric
{%- endmacro %}
