with retrained_predictions as not materialized (select * from {{ ref('notemart__retrained_predictions') }}),

models as (select * from {{ ref('notemart__study_models') }}),

curves as (
    select * from retrained_predictions
    where share is not null
),

fitted as (
    select curves.* from curves
    inner join models on curves.task = models.task and curves.model = models.model and models.learns
),

rescaled as ({{ notemart.rescaled_scores('fitted', ['task', 'model', 'share']) }}),

ranked as (
    select
        curves.*,
        coalesce(rescaled.ranking_score, curves.score) as ranking_score
    from curves
    left join rescaled on {{ notemart.same('curves', 'rescaled', ['task', 'model', 'share', 'class', 'case_id']) }}
),

metrics as (
    {{ notemart.metrics('ranked', ['task', 'model', 'share'], notemart.study_min_events(), 'ranking_score', 'weight') }}
)

select
    task,
    model,
    share,
    class,
    metric,
    value,
    n,
    events,
    reason,
    {{ notemart.slice_of('metrics') }}
from metrics
