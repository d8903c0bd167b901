with given as ({{ notemart.input('cases') }}),

as_text as (
    select columns(* exclude (patient_id, index_at, _file, _key_column, _has_offset))::varchar  -- noqa
    from given
),

stated as (
    unpivot as_text on columns(* exclude (case_id)) into name name value value  -- noqa
),

bmi as (
    select
        case_id::varchar as case_id,
        'bmi' as name,
        round(weight_kg::double / pow(height_cm::double / 100, 2), 6)::varchar as value
    from given
    where height_cm::double > 0 and weight_kg::double > 0
)

select
    case_id,
    lower(name) as name,
    value
from stated
union all
select bmi.* from bmi anti join stated on bmi.case_id = stated.case_id and bmi.name = lower(stated.name)
