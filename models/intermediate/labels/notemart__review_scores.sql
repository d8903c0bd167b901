with predictions as (select * from {{ ref('notemart__fold_predictions') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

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
