select
    measurement.person_id as patient_id,
    coalesce(measurement.measurement_datetime, measurement.measurement_date) as measured_at,
    'creatinine' as name,
    measurement.value_as_number as value,
    measurement.unit_source_value as unit
from {{ source('omop', 'measurement') }} as measurement
inner join {{ source('omop', 'concept') }} as concept on measurement.measurement_concept_id = concept.concept_id
-- Creatinine in serum or plasma, by mass and by moles.
where concept.vocabulary_id = 'LOINC' and concept.concept_code in ('2160-0', '14682-9')
