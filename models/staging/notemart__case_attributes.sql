with given_cases as not materialized (select * from {{ ref('notemart__read_cases') }}),

as_text as (
    select columns(* exclude (patient_id, index_at, ended_at, followed_until, _file, _key_column, _has_offset))::varchar  -- noqa
    from given_cases
),

stated as (
    unpivot as_text on columns(* exclude (case_id)) into name name value value  -- noqa
),

bmi as (
    select
        case_id,
        'bmi' as name,
        round(weight_kg / pow(height_cm / 100, 2), 6)::varchar as value
    from given_cases
    where height_cm > 0 and weight_kg > 0
)

select
    case_id,
    lower(name) as name,
    value
from stated
union all
select bmi.* from bmi anti join stated on bmi.case_id = stated.case_id and bmi.name = lower(stated.name)
