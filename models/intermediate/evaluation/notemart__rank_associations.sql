-- The correlation of the scores' ranks with the labels' ranks. For a class, its test is Mann and Whitney's of AUROC.
with predictions as not materialized (select * from {{ ref('notemart__fold_predictions') }}),

models as (select * from {{ ref('notemart__study_models') }}),

design_errors as (select * from {{ ref('notemart__design_errors') }}),

first_repeat as (
    select
        *,
        if(class is null, try_cast(label as double), (label = class)::integer) as truth
    from predictions
    where repeat = 1 and isfinite(ranking_score)
),

centred as (
    select
        task,
        model,
        class,
        patient_id,
        weight,
        {{ notemart.percentile('ranking_score', 'task, model, class', 'weight') }} - 0.5 as weighted_score,
        {{ notemart.percentile('truth', 'task, model, class', 'weight') }} - 0.5 as weighted_truth,
        {{ notemart.percentile('ranking_score', 'task, model, class') }} - 0.5 as score,
        {{ notemart.percentile('truth', 'task, model, class') }} - 0.5 as truth,
        count(*) over (partition by task, model, class, ranking_score) as ties
    from first_repeat
),

patients as (
    select
        task,
        model,
        class,
        count(*) as n,
        pow({{ notemart.steady('sum', 'score') }}, 2) as score,
        pow({{ notemart.steady('sum', 'truth') }}, 2) as truth,
        {{ notemart.steady('sum', 'weight * weighted_score * weighted_truth') }} as weighted_products
    from centred
    group by task, model, class, patient_id
),

patient_sums as (
    select
        task,
        model,
        class,
        sum(n * (n - 1)) as pairs,
        {{ notemart.steady('sum', 'score') }} as score_squares,
        {{ notemart.steady('sum', 'truth') }} as truth_squares,
        {{ notemart.steady('sum', 'weighted_products') }} as weighted_products,
        sqrt({{ notemart.steady('sum', 'pow(weighted_products, 2)') }}) as sandwich_error
    from patients
    group by all
),

case_sums as (
    select
        task,
        model,
        class,
        count(*) as n,
        {{ notemart.steady('sum', 'score * truth') }} as products,
        nullif({{ notemart.steady('sum', 'pow(score, 2)') }}, 0) as score_squares,
        nullif({{ notemart.steady('sum', 'pow(truth, 2)') }}, 0) as truth_squares,
        {{ notemart.steady('sum', 'pow(score, 3)') }} as score_cubes,
        {{ notemart.steady('sum', 'pow(truth, 3)') }} as truth_cubes,
        {{ notemart.is_uneven('weight') }} as is_weighted,
        -- What a change of 1 in AUROC adds to the weighted products.
        2 * {{ notemart.steady('sum', 'weight * pow(weighted_truth, 2)') }} as products_per_auroc,
        -- Tied scores, such as a rule's, make the sum of products move in steps.
        max(ties) / count(*) / 2 * (max(truth) - min(truth)) as step
    from centred
    group by all
),

inflated as (
    select
        case_sums.*,
        patient_sums.weighted_products,
        -- Weighted cases are not exchangeable, so their error comes from the patients' own terms, or from the design.
        greatest(patient_sums.sandwich_error, design_errors.standard_error * case_sums.products_per_auroc)
            as weighted_error,
        -- Moulton's factor, for a patient's cases being alike in both score and label.
        1 + greatest(0, patient_sums.score_squares / case_sums.score_squares - 1)
        * greatest(0, patient_sums.truth_squares / case_sums.truth_squares - 1)
        * case_sums.n / greatest(1, patient_sums.pairs) as design_effect,
        -- Two cases that are alike by chance each help to score the other, so the same luck counts twice.
        if(models.learns, 2, 1) as fitting_effect
    from case_sums
    inner join patient_sums on {{ notemart.same('case_sums', 'patient_sums', ['task', 'model', 'class']) }}
    inner join models on case_sums.task = models.task and case_sums.model = models.model
    left join design_errors
        on
            case_sums.task = design_errors.task and case_sums.class = design_errors.class
            and case_sums.model = design_errors.model_a and design_errors.model_b is null
            and design_errors.metric = 'auroc'
)

select
    task::varchar as task,
    model::varchar as model,
    class::varchar as class,
    -- Strata can make an association among the charts, and a few heavy weights one in the population. Both must show.
    least(
        (products - step / 2) / sqrt(score_squares * truth_squares / (n - 1) * design_effect * fitting_effect),
        if(is_weighted and score_squares * truth_squares > 0, weighted_products / weighted_error, null)
        / sqrt(fitting_effect)
    ) as statistic,
    score_cubes * truth_cubes / pow(score_squares * truth_squares, 1.5) * sqrt(n * design_effect) as skewness
from inflated
