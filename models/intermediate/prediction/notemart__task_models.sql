with task_labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

models as (select * from {{ ref('notemart__study_models') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

study as (select * from {{ ref('notemart__study') }}),

gaps as (select * from {{ ref('notemart__data_gaps') }}),

unlabelled as (select * from {{ ref('notemart__unlabelled_tasks') }}),

labelled as (
    select
        task,
        patient_id,
        label is not null as is_judged,
        coalesce(label, corrected_label) as label
    from task_labels
    where corrected_label is not null
),

class_sizes as (
    select
        task,
        label,
        count(distinct patient_id) as patients
    from labelled
    group by all
),

sizes as (
    select
        task,
        count(*) as classes,
        count(*) filter (where patients > 1) as repeated_classes
    from class_sizes
    group by all
),

patients as (
    select
        task,
        count(distinct patient_id) as patients,
        bool_or(is_judged) as is_judged
    from labelled
    group by all
)

select
    models.task,
    models.model,
    -- What the study asks for and the data lacks: an error, unless the study is partial.
    coalesce(unlabelled.fault, gaps.reason) is not null as lacks_data,
    unlabelled.task is not null and not lacks_data as awaits_labels,
    case
        when lacks_data then coalesce(unlabelled.fault, gaps.reason)
        when not models.learns and models.model != 'majority' and not coalesce(patients.is_judged, false) then null
        when awaits_labels then 'it waits for labels'
        when patients.patients < study.fold_count then 'there are fewer labelled patients than folds'
        when models.learns and if(tasks.kind = 'continuous', sizes.classes, sizes.repeated_classes) < 2
            then 'too few events to learn from: two different labels need two patients each'
    end as skip_reason
from models
inner join tasks on models.task = tasks.task
cross join study
left join gaps on models.task = gaps.task and models.model = gaps.name and gaps.part = 'model'
left join unlabelled on models.task = unlabelled.task
left join sizes on models.task = sizes.task
left join patients on models.task = patients.task
