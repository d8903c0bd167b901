with fields as (select * from {{ ref('notemart__study_fields') }}),

notes as (select * from {{ ref('notemart__case_notes') }}),

note_codes as (select * from {{ ref('notemart__note_codes') }}),

label_codes as (select * from {{ ref('notemart__label_codes') }}),

codes as (select * from {{ ref('notemart__case_codes') }}),

from_notes as (
    select
        notes.case_id,
        notes.index_at,
        fields.field,
        fields.timeframe,
        fields.purpose,
        fields.predict_at,
        fields.moment,
        fields.known_beforehand,
        if(fields.dated_only, 'it or its case has no date', 'undated') as if_undated,
        'note' as unit,
        list_position(fields.note_types, notes.note_type) as type_order,
        notes.written_at as dated_at,
        notes.note_id,
        notes.text_hash,
        -- What models read instead, if the note has markup.
        if(fields.as_stored, null, notes.plain_hash) as plain_hash,
        coalesce(if(fields.as_stored, null, notes.plain_length), notes.text_length) as characters,
        notes.is_english,
        -- Spans count from the start of the note as it is stored.
        notes.text_start
    from notes
    inner join fields
        on list_contains(fields.note_types, notes.note_type) or len(fields.note_types || fields.code_systems) = 0
    -- A note that is a list of codes is read as those codes.
    anti join note_codes on notes.note_id = note_codes.note_id
),

from_codes as (
    select
        codes.case_id,
        codes.index_at,
        fields.field,
        fields.timeframe,
        fields.purpose,
        fields.predict_at,
        fields.moment,
        fields.known_beforehand,
        if(fields.dated_only, 'it or its case has no date', 'undated') as if_undated,
        'code' as unit,
        list_position(fields.note_types, codes.note_type) as type_order,
        codes.position,
        (codes.code_system, codes.code) in (
            select (label_codes.code_system, label_codes.code) from label_codes
        ) as defines_label,
        codes.coded_at as dated_at,
        codes.code_system || ':' || regexp_replace(codes.code, '[\s.]', '', 'g') as code,
        if(fields.show_codes, concat_ws('. ', codes.code, codes.description), coalesce(codes.description, codes.code))
            as code_text,
        sha256(code_text) as text_hash,
        length(code_text) as characters
    from codes
    inner join fields
        on
            list_contains(fields.code_systems, codes.code_system) or list_contains(fields.note_types, codes.note_type)
            or (codes.note_id is not null and len(fields.note_types || fields.code_systems) = 0)
),

parts as (
    select * from from_notes
    union all by name
    select * from from_codes
)

select
    * exclude (purpose, predict_at, moment, known_beforehand, if_undated, defines_label),
    case
        when coalesce(characters, 0) = 0 then 'blank text'
        when defines_label then 'defines a label'
        when purpose = 'phenotype' then null
        -- A bare date on the day of index_at may stand for an earlier hour, so it is no outcome either.
        when purpose = 'outcome' and coalesce(dated_at <= index_at, known_beforehand) then 'not after index_at'
        when purpose = 'outcome' then if(dated_at is null or index_at is null, 'undated', null)
        when predict_at != 0 and index_at is null then 'its case has no index_at'
        when not {{ notemart.is_known_by('dated_at', 'index_at', 'predict_at', 'known_beforehand') }}
            then 'not known by ' || moment
        when (dated_at is null or index_at is null) and not known_beforehand then if_undated
    end as left_out
from parts
where case_id is not null
