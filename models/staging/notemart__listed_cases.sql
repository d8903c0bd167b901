with given_cases as not materialized (select * from {{ ref('notemart__read_cases') }}),

notes as (select * from {{ ref('notemart__notes') }}),

codes as (select * from {{ ref('notemart__codes') }}),

patient_claims as not materialized (select * from {{ ref('notemart__patient_claims') }}),

linked as (
    select patient_id from patient_claims
    where case_id != patient_id
),

listed as (
    select
        case_id,
        patient_id,
        index_at,
        ended_at,
        followed_until,
        _file,
        _key_column,
        _has_offset
    from given_cases
),

named_in_rows as (
    select
        case_id,
        patient_id,
        _file
    from notes
    union all
    select
        case_id,
        patient_id,
        _file
    from codes
    where case_id is not null or patient_id not in (select linked.patient_id from linked)
),

-- Without a list of cases, they are whatever the notes and codes name.
implied as (
    select
        coalesce(case_id, patient_id) as case_id,
        min(_file) as _file
    from named_in_rows
    where not exists (select 1 from listed)
    group by all
),

every_case as (
    select * from listed
    union all by name
    select * from implied
),

-- Folds must group by patient even when only the notes or codes say who that is.
named_elsewhere as (
    select
        case_id,
        min(patient_id) as patient_id
    from patient_claims
    group by all
),

cases as (
    select
        every_case.* exclude (patient_id),
        coalesce(every_case.patient_id, named_elsewhere.patient_id) as patient_id
    from every_case
    left join named_elsewhere on every_case.case_id = named_elsewhere.case_id
)

select
    case_id,
    patient_id is not null as has_patient_id,
    -- Where other cases have patient ids, the prefix keeps a stand-in from matching one of them.
    coalesce(patient_id, if(count(patient_id) over () > 0, 'case:', '') || case_id) as patient_id,
    index_at,
    ended_at,
    followed_until,
    not exists (select 1 from listed) as is_implied,
    _file,
    _key_column,
    _has_offset
from cases
