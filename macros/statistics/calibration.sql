{# The rows of `metrics`, a query of the macro of that name, and the calibration metrics in the same shape.
   Python makes the `estimates`, for probabilities only. A class has enough cases if it has enough for its AUROC. #}
{% macro with_calibration(metrics, estimates, by) %}
    select * from {{ metrics }}
    union all by name
    select * replace (if(reason is null, {{ notemart.published('value') }}, null) as value)
    from (
        select
            counted.* exclude (metric, value, reason),
            names.metric,
            estimated.value,
            if(
                estimated.metric is null,
                'the scores are not probabilities',
                coalesce(counted.reason, estimated.reason)
            ) as reason
        from {{ metrics }} as counted
        cross join (values ('calibration_slope'), ('calibration_intercept'), ('observed_to_expected')) as names (metric)
        left join {{ estimates }} as estimated
            on names.metric = estimated.metric and {{ notemart.same('counted', 'estimated', by + ['class']) }}
        where counted.metric = 'auroc'
    )
{% endmacro %}


{# The labelled cases from which calibration and decision curves are drawn: out of fold, or new to a frozen model. #}
{% macro curve_cases(predictions, frozen_predictions) %}
    select task, model, false as is_frozen, class, label, score, score_kind, weight
    from {{ predictions }}
    where label is not null
    union all
    select task, model, true as is_frozen, class, label, score, score_kind, weight
    from {{ frozen_predictions }}
    where label is not null and not was_in_training
{% endmacro %}
