with scores as (select * from {{ ref('notemart__frozen_scores') }}),

labels as (select * from {{ ref('notemart__task_labels') }})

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
    scores.was_in_training,
    labels.weight
from scores
inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
