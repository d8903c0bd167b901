{{ config(materialized='view') }}

with predictions as (select * from {{ ref('notemart__new_patient_predictions') }}),

cases as (select * from {{ ref('notemart__cases') }})

select
    predictions.model,
    predictions.class,
    predictions.patient_id,
    predictions.score,
    predictions.is_overlap_known,
    unnest(if(cases.index_at is null, ['all'], ['all', strftime(cases.index_at, '%Y-%m')])) as period
from predictions
inner join cases on predictions.case_id = cases.case_id
where isfinite(predictions.score)
