with scores as (select * from {{ ref('notemart__period_scores') }}),

verdicts as (select * from {{ ref('notemart__drift_verdicts') }}),

periods as (
    select
        model,
        class,
        period,
        count(*) as n,
        avg(score::decimal(28, 10)) as mean_score,
        bool_and(is_overlap_known) as is_overlap_known
    from scores
    group by model, class, period
)

select
    periods.model,
    periods.class,
    periods.period,
    periods.n,
    {{ notemart.published('periods.mean_score') }} as mean_score,
    {{ notemart.published('verdicts.stability_index') }} as stability_index,
    periods.is_overlap_known,
    {{ notemart.published('verdicts.p_value') }} as p_value,
    verdicts.verdict
from periods
inner join verdicts on {{ notemart.same('periods', 'verdicts', ['model', 'class', 'period']) }}
