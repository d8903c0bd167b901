-- A row that is exported twice counts once.
select distinct
    readings.case_id,
    readings.measured_at,
    readings.name,
    readings.bound,
    (
        readings.value::decimal(28, 6) * {{ notemart.unit_factor('readings.name', 'readings.unit') }}
    )::decimal(24, 8) as amount
from {{ ref('notemart__case_measurements') }} as readings
inner join {{ ref('notemart__kdigo_cases') }} as cases on readings.case_id = cases.case_id and cases.excluded_by is null
where {{ notemart.unusable_because('readings') }} is null
