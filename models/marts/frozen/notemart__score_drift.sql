with scores as (
    select
        predictions.model,
        predictions.class,
        predictions.score,
        unnest(['all', strftime(cases.index_at, '%Y-%m')]) as period
    from {{ ref('notemart__frozen_predictions') }} as predictions
    inner join {{ ref('notemart__cases') }} as cases on predictions.case_id = cases.case_id
    where not predictions.was_in_training
),

binned as (
    select
        scores.model,
        scores.class,
        scores.period,
        bins.share,
        count(*) as n,
        avg(scores.score::decimal(28, 10)) as mean_score,
        count_if(coalesce(scores.score > bins.above, true) and coalesce(scores.score <= bins.up_to, true))
        / n as share_now,
        -- An empty bin counts as a thousandth, since its logarithm is not defined.
        (share_now - bins.share) * ln(greatest(share_now, 0.001) / greatest(bins.share, 0.001)) as shift
    from scores
    inner join
        {{ ref('notemart__study_frozen_bins') }} as bins
        on {{ notemart.same('scores', 'bins', ['model', 'class']) }}
    where scores.period is not null
    group by scores.model, scores.class, scores.period, bins.share, bins.up_to
)

select
    model,
    class,
    period,
    max(n) as n,
    {{ notemart.published('max(mean_score)') }} as mean_score,
    {{ notemart.published(notemart.steady('sum', 'shift')) }} as stability_index
from binned
group by model, class, period
