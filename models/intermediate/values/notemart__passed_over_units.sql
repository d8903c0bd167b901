with needs as (select distinct * from {{ ref('notemart__study_value_needs') }}),

conversions as (select * from {{ ref('notemart__unit_conversions') }}),

written as (
    select
        window_key,
        name_key,
        written_unit,
        list(unit) as reached_units
    from conversions
    group by all
)

select
    needs.part,
    needs.model,
    needs.task,
    needs.window_key,
    needs.name_key,
    needs.name,
    needs.unit,
    written.written_unit,
    coalesce(nullif(written.written_unit, ''), 'no unit') as written_in_words,
    list_has_any(written.reached_units, needs.other_units) as was_met,
    bool_or(list_contains(written.reached_units, needs.unit))
        over (partition by needs.window_key, needs.name_key, needs.unit) as has_own_unit
from needs
inner join written on needs.window_key = written.window_key and needs.name_key = written.name_key
where needs.unit is not null
qualify not list_contains(written.reached_units, needs.unit)
