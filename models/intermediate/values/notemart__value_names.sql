with window_values as not materialized (select * from {{ ref('notemart__window_values') }})

select
    window_key,
    source,
    name_key,
    name,
    unit,
    left_out,
    count(*) as n
from window_values
group by all
