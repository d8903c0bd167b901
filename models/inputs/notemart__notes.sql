with given as ({{ notemart.input('notes') }})

select
    note_id::varchar as note_id,
    -- A note that names neither a case nor a patient is the text of the case with its own id.
    coalesce(case_id::varchar, if(patient_id is null, note_id::varchar, null)) as case_id,
    patient_id::varchar as patient_id,
    lower(trim(note_type::varchar)) as note_type,
    written_at::timestamp as written_at,
    text::varchar as text,
    _file,
    _key_column,
    _has_offset
from given
