{# Fault:  A label or a correction names a case that does not exist.
   Why:    It would be dropped, and the task would learn from fewer labels than were given.
   Remedy: Write the ids as the cases have them. If they are ids of notes, make each note a case. #}
{% macro check_labels_have_cases() %}
    with cases as (select * from {{ ref('notemart__listed_cases') }}),

    notes as (select * from {{ ref('notemart__notes') }}),

    labels as (select * from {{ ref('notemart__labels') }}),

    corrections as (select * from {{ ref('notemart__label_corrections') }}),

    labelled as (
        select case_id, _file, _key_column from labels
        union all
        select case_id, _file, _key_column from corrections
        -- A stored round outlives the cases that it judged.
        where _file not like 'round-%.csv' and _file != 'verdicts.jsonl'
    )

    select
        'known_cases' as check_name,
        labelled._file as subject,
        count(*) as n,
        format(
            '{}, column {}: {}: a label for an unknown case. {}',
            labelled._file, labelled._key_column, {{ notemart.counted('count(*)', 'row') }},
            if(
                bool_and(labelled.case_id in (select notes.note_id from notes)),
                'These are ids of notes. If each note is a case, map `case_id: note_id` for the notes under `inputs`.',
                'Ids are text, so 7 and 007 differ.'
            )
        ) as message
    from labelled
    anti join cases on labelled.case_id = cases.case_id
    group by labelled._file, labelled._key_column
{% endmacro %}
