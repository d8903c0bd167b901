{# Fault:  A row's offset counts from its case's origin, but the row names only a patient, who has several cases.
   Why:    The row would lie at that offset in each of them, so one from a later stay could be read as known beforehand.
   Remedy: Give the rows a case_id. If all of a patient's times count from one origin, state `origin: patient`. #}
{% macro check_offsets_have_origins() %}
    with cases as (select * from {{ ref('notemart__listed_cases') }}),

    notes as (select * from {{ ref('notemart__notes') }}),

    codes as (select * from {{ ref('notemart__codes') }}),

    measurements as (select * from {{ ref('notemart__measurements') }}),

    study as (select * from {{ ref('notemart__study') }}),

    patient_rows as (
        select _file, patient_id from notes where case_id is null and written_at is not null
        union all
        select _file, patient_id from codes where case_id is null and coded_at is not null
        union all
        select _file, patient_id from measurements where case_id is null and measured_at is not null
    ),

    returning_patients as (select patient_id from cases group by patient_id having count(*) > 1)

    select
        'offsets_have_origins' as check_name,
        patient_rows._file as subject,
        count(*) as n,
        format(
            '{}: {}: an offset has no origin, since the row names no case and its patient has several. Give the rows '
            || 'a case_id. If all of a patient''s times count from one origin, add `origin: patient` under `offsets`.',
            patient_rows._file, {{ notemart.counted('count(*)', 'row') }}
        ) as message
    from patient_rows
    semi join returning_patients on patient_rows.patient_id = returning_patients.patient_id
    inner join study on study.has_case_origins
    group by patient_rows._file
{% endmacro %}
