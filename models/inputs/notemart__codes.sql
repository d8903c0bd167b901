with given as ({{ notemart.input('codes') }})

select
    case_id::varchar as case_id,
    patient_id::varchar as patient_id,
    {{ notemart.system_key('code_system::varchar') }} as code_system,
    upper(trim(code::varchar)) as code,
    description::varchar as description,
    position::double as position,
    coded_at::timestamp as coded_at,
    _file,
    _has_offset
from given
union all by name
select * from {{ ref('notemart__note_codes') }}
