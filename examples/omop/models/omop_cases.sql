select
    person_id as case_id,
    person_id as patient_id,
    gender_source_value as sex
from {{ source('omop', 'person') }}
