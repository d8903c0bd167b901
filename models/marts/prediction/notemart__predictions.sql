with scores as (select * from {{ ref('notemart__scores') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

rescaled as (select * from {{ ref('notemart__rescaled_scores') }})

select
    scores.case_id,
    labels.patient_id,
    scores.task::varchar as task,
    scores.model::varchar as model,
    scores.class::varchar as class,
    labels.label,
    scores.score,
    scores.score_kind::varchar as score_kind,
    scores.predicted,
    scores.fold,
    if(labels.label is null, null, coalesce(rescaled.ranking_score, scores.score)) as ranking_score,
    labels.weight
from scores
inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
left join rescaled on {{ notemart.same('scores', 'rescaled', ['task', 'model', 'repeat', 'class', 'case_id']) }}
where scores.repeat = 1
