select
    note_id,
    person_id as patient_id,
    note_title as note_type,
    coalesce(note_datetime, note_date) as written_at,
    note_text as text
from {{ source('omop', 'note') }}
