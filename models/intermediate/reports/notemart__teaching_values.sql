with true_values as (select * from {{ ref('notemart__true_values') }}),

patients as (select * from {{ ref('notemart__report_patients') }})

select
    true_values.note_id,
    true_values.report,
    patients.patient_id,
    true_values.field,
    if(true_values.is_number, true_values.value_number, null) as value_number,
    if(true_values.is_number, null, true_values.value_text) as value_text
from true_values
inner join patients on true_values.note_id = patients.note_id
where true_values.is_valid
