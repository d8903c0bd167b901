-- A code has three or more characters, so that a numbered list is not taken for one.
{% set code = '(?:\\d\\w|[A-Za-z]\\d)[\\w.]*\\w' %}

with notes as (select * replace (coalesce(plain_text, text) as text) from {{ ref('notemart__notes') }}),

coded_notes as (select * from {{ ref('notemart__study_coded_notes') }}),

entries as (
    select
        notes.* exclude (text),  -- noqa: RF02
        coded_notes.code_system,
        string_split(
            regexp_replace(trim(notes.text), ';\s*({{ code }}\.(?:\s|$))', chr(31) || '\1', 'g'), chr(31)
        ) as entries
    from notes
    inner join coded_notes on notes.note_type = coded_notes.note_type
    where regexp_matches(notes.text, '^\s*{{ code }}\.(\s|$)')
),

numbered as (
    select
        * exclude (entries),
        trim(unnest(entries), e' \t\r\n;') as entry,
        generate_subscripts(entries, 1) as position
    from entries
)

select
    case_id,
    patient_id,
    code_system,
    upper(regexp_extract(entry, '^{{ code }}')) as code,
    nullif(regexp_replace(entry, '^{{ code }}\.\s*', ''), '') as description,
    position,
    written_at as coded_at,
    note_id,
    note_type,
    _file,
    _has_offset
from numbered
