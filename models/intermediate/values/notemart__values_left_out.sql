with value_names as (select * from {{ ref('notemart__value_names') }}),

passed_over_units as (select * from {{ ref('notemart__passed_over_units') }}),

passed_over as (
    select distinct
        window_key,
        name_key,
        written_unit
    from passed_over_units
),

with_reasons as (
    select
        value_names.*,
        case
            when value_names.left_out is not null then value_names.left_out
            when passed_over.written_unit is not null then 'a unit that cannot be converted to the model''s'
        end as reason
    from value_names
    left join passed_over
        on
            value_names.window_key = passed_over.window_key and value_names.name_key = passed_over.name_key
            and value_names.unit = passed_over.written_unit
),

by_window as (
    select
        source,
        name_key,
        window_key,
        reason,
        min(name) as name,
        sum(n)::bigint as n
    from with_reasons
    where reason is not null
    group by all
)

-- Windows overlap, and a report has a row for each field, so their numbers are not added.
select
    'measurement' as unit,
    min(name) as field,
    reason,
    max(n) as n
from by_window
where source = 'measurements'
group by name_key, reason

union all

select
    'note' as unit,
    source || ' reports' as field,
    reason,
    max(n) as n
from by_window
where source != 'measurements'
group by source, reason
