with given as ({{ notemart.input('measurements') }})

select
    case_id::varchar as case_id,
    patient_id::varchar as patient_id,
    measured_at::timestamp as measured_at,
    regexp_replace(lower(trim(name::varchar)), '[ -]', '_', 'g') as name,
    value::decimal(18, 6) as value,
    bound,
    unit::varchar as unit,
    _file,
    _has_offset
from given
