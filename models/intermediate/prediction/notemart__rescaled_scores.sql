with scores as not materialized (select * from {{ ref('notemart__scores') }}),

labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

models as (select * from {{ ref('notemart__study_models') }}),

-- A model that learns nothing has one scale by nature.
fitted as (
    select
        scores.*,
        labels.patient_id,
        labels.label,
        labels.weight
    from scores
    inner join labels on scores.task = labels.task and scores.case_id = labels.case_id
    inner join models on scores.task = models.task and scores.model = models.model and models.learns
    where scores.fold is not null
),

rescaled as ({{ notemart.rescaled_scores('fitted', ['task', 'model', 'repeat']) }})

select * from rescaled
