{{ config(materialized='view') }}

with predictions as (select * from {{ ref('notemart__new_patient_predictions') }}),

cases as (select * from {{ ref('notemart__cases') }}),

study as (select * from {{ ref('notemart__study') }})

select
    predictions.model,
    predictions.class,
    predictions.patient_id,
    predictions.score,
    predictions.is_overlap_known,
    unnest(
        if(study.has_calendar and cases.index_at is not null, ['all', strftime(cases.index_at, '%Y-%m')], ['all'])
    ) as period
from predictions
inner join cases on predictions.case_id = cases.case_id
cross join study
where isfinite(predictions.score)
