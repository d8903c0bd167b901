with scores as not materialized (select * from {{ ref('notemart__retrained_scores') }}),

labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

models as (select * from {{ ref('notemart__study_models') }}),

curves as (
    select
        scores.* exclude (threshold, chosen),  -- noqa: RF02
        labels.patient_id,
        labels.label,
        labels.weight
    from scores
    inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
    where scores.design = 'learning_curve'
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
