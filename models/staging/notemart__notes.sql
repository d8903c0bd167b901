{{ config(materialized='view') }}

with read_notes as (select * from {{ ref('notemart__read_notes') }})

select
    note_id,
    -- A note that names neither a case nor a patient is the text of the case with its own id.
    coalesce(case_id, if(patient_id is null, note_id, null)) as case_id,
    patient_id,
    lower(note_type) as note_type,
    written_at,
    space_before || text || space_after as text,
    text as trimmed_text,
    plain_text,
    is_english,
    text_hash,
    text_length,
    length(space_before) as text_start,
    plain_hash,
    plain_length,
    _file,
    _key_column,
    _has_offset
from read_notes
