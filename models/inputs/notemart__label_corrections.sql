with given as ({{ notemart.input('label_corrections') }})

select
    case_id::varchar as case_id,
    lower(trim(task::varchar)) as task,
    trim(value::varchar) as value,
    round::integer as round,
    labeller::varchar as labeller,
    suggested::varchar as suggested,
    _file,
    _key_column
from given
