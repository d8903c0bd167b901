with given as ({{ notemart.input('labels') }})

select
    case_id::varchar as case_id,
    lower(trim(task::varchar)) as task,
    nullif(trim(value::varchar), '') as value,
    labeller::varchar as labeller,
    _file,
    _key_column
from given
