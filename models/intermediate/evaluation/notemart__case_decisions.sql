with predictions as (select * from {{ ref('notemart__fold_predictions') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

models as (select * from {{ ref('notemart__study_models') }})

select
    models.task,
    models.model,
    models.learns,
    predictions.case_id,
    predictions.patient_id,
    predictions.weight,
    predictions.label = '1' as is_event,
    predictions.predicted = '1' as is_flagged
from predictions
inner join tasks on predictions.task = tasks.task and tasks.kind = 'binary'
inner join models on predictions.task = models.task and predictions.model = models.model
where predictions.repeat = 1
