with scores as not materialized (select * from {{ ref('notemart__scores') }}),

labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

-- A label that only trains can be wrong too.
predictions as (
    select
        scores.*,
        labels.corrected_label
    from scores
    inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
    where scores.fold is not null and labels.corrected_label is not null
),

-- A model that is no better than guessing would doubt every label of the rarer class.
informative as (
    select * from {{ ref('notemart__informative_models') }}
    where beats_guessing and model != 'majority'
)

select
    predictions.task::varchar as task,
    predictions.model::varchar as model,
    predictions.class::varchar as class,
    predictions.score_kind::varchar as score_kind,
    predictions.case_id,
    predictions.corrected_label as label,
    {{ notemart.steady('avg', 'predictions.score') }} as score,
    count(*) as repeats,
    count_if(predictions.predicted != predictions.corrected_label)::bigint as repeats_disagreeing
from predictions
inner join tasks on predictions.task = tasks.task and tasks.is_reviewed
semi join informative on predictions.task = informative.task and predictions.model = informative.model
group by all
