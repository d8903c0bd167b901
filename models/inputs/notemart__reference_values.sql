with given as ({{ notemart.input('reference_values') }})

select
    note_id::varchar as note_id,
    lower(trim(field::varchar)) as field,
    trim(value::varchar) as value,
    _file
from given
