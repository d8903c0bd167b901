{# A query with two models' figures side by side, on the cases that both scored: a row for each pair, class, metric and
   value of `by`. `own` has each model's metrics on all its cases, and `shared` is shaped like shared_predictions. #}
{% macro paired_figures(pairs, own, shared, by, min_events=1) %}
    with on_shared_cases as (
        {{ notemart.metrics(shared, ['task', 'model_a', 'model_b', 'model'] + by, min_events, 'ranking_score', 'weight') }}
    ),

    sides as (
        select * from on_shared_cases
        union all by name
        select own.*, pairs.model_a, pairs.model_b
        from {{ own }} as own
        inner join {{ pairs }} as pairs on own.task = pairs.task and own.model in (pairs.model_a, pairs.model_b)
        where pairs.both_score_all
    )

    select
        task::varchar as task,
        class::varchar as class,
        model_a::varchar as model_a,
        model_b::varchar as model_b,
        metric,
        {{ by | join(', ') }},
        max(n) as n,
        max(value) filter (where model = model_a) as value_a,
        max(value) filter (where model = model_b) as value_b,
        min(reason) as reason
    from sides
    where metric in {{ notemart.compared_metrics() }}
    group by all
    having count(*) = 2
{% endmacro %}


{% macro compared_metrics() -%}
    ('auroc', 'auprc', 'f1', 'f1_macro', 'brier', 'sensitivity_at_95_specificity', 'mae', 'rmse', 'r2')
{%- endmacro %}


{# A sort key under which the best value of a metric comes first. #}
{% macro best_first(metric, value) -%}
    if({{ metric }} in ('brier', 'mae', 'rmse'), {{ value }}, -{{ value }})
{%- endmacro %}


{# The standard error of a figure of the first repeat, from its `value` in every `repeat` and `fold`.
   A query with a row for each group: folds, standard_error and degrees_of_freedom. The error is null if nothing varies.
   It is at least the group's `standard_error` in `of_design`, since folds cannot show what a weighted sample missed. #}
{% macro corrected_error(relation, by, of_design) %}
    {% set keys = by | join(', ') %}
    with of_folds as (
        select {{ keys }}, count(value) as folds, {{ notemart.steady('var_samp', 'value') }} as variance
        from {{ relation }}
        group by all
    ),

    of_repeats as (
        select {{ keys }}, {{ notemart.steady('var_pop', 'repeat_mean') }} as variance
        from (select {{ keys }}, repeat, {{ notemart.steady('avg', 'value') }} as repeat_mean from {{ relation }} group by all)
        group by all
    )

    select
        of_folds.* exclude (variance),
        -- Nadeau and Bengio: training sets overlap, so the variance gains a term of test size over training size.
        -- That is too little where fits are unstable. Repeats then differ, and their variance is scaled up from the
        -- pairs of cases that a new split moves, one in fold_count, to all the pairs that help to score each other.
        greatest(
            if(
                of_folds.variance > 1e-20,
                sqrt(
                    of_folds.variance * (1 / of_folds.folds + 1 / (study.fold_count - 1))
                    + of_repeats.variance * pow(study.fold_count, 2) / (2 * (study.fold_count - 1))
                ),
                null
            ),
            if(of_folds.folds > 1 and of_design.standard_error > 1e-10, of_design.standard_error, null)
        ) as standard_error,
        of_folds.folds - 1 as degrees_of_freedom
    from of_folds
    inner join of_repeats on {{ notemart.same('of_folds', 'of_repeats', by) }}
    left join {{ of_design }} as of_design on {{ notemart.same('of_folds', 'of_design', by) }}
    cross join {{ ref('notemart__study') }} as study
{% endmacro %}


{# Why a figure with these `folds` and this `standard_error` has no test. #}
{% macro untested_reason(errors) -%}
    case
        when {{ errors }}.folds < 2 then 'fewer than two folds have this figure for both models'
        when {{ errors }}.standard_error is null then 'the difference is the same in every fold'
    end
{%- endmacro %}


{# Adds `family` and `p_adjusted` to tests of pairs of models. `best` names the best model of each group.
   The best is shown against every other, so those tests are adjusted among themselves. #}
{% macro adjusted_comparisons(tests, by) %}
    with in_families as (
        select
            tests.*,
            case
                when [tests.model_a, tests.model_b] = list_sort(study.primary_comparison) then 'primary'
                when tests.best in (tests.model_a, tests.model_b) and 'majority' not in (tests.model_a, tests.model_b)
                    then 'against_best'
                else 'all_pairs'
            end as family
        from {{ tests }} as tests
        cross join {{ ref('notemart__study') }} as study
    )

    select * from ({{ notemart.holm('in_families', by + ['family']) }}) where family != 'all_pairs'
    union all by name
    select * from ({{ notemart.holm('in_families', by) }}) where family = 'all_pairs'
{% endmacro %}


{# The columns ci_low and ci_high of a difference, which for most metrics lies between -1 and 1. #}
{% macro difference_interval(difference, margin, metric) -%}
    {% set is_unbounded = metric ~ " in ('mae', 'rmse', 'r2')" %}
    {% set low, high = difference ~ ' - ' ~ margin, difference ~ ' + ' ~ margin %}
    {{ notemart.published('if(' ~ low ~ ' < -1 and not ' ~ is_unbounded ~ ', -1, ' ~ low ~ ')') }} as ci_low,
    {{ notemart.published('if(' ~ high ~ ' > 1 and not ' ~ is_unbounded ~ ', 1, ' ~ high ~ ')') }} as ci_high
{%- endmacro %}
