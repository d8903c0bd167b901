{{ config(materialized='view') }}

with read_measurements as (select * from {{ ref('notemart__read_measurements') }})

select
    case_id,
    patient_id,
    measured_at,
    measured_at_utc,
    name as written_name,
    regexp_replace(lower(name), '[ -]', '_', 'g') as name,
    value,
    _not_a_number as not_a_number,
    bound,
    unit,
    source,
    _file,
    _has_offset
from read_measurements
