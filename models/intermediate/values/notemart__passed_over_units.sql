with needs as (select distinct * from {{ ref('notemart__study_value_needs') }}),

conversions as (select * from {{ ref('notemart__unit_conversions') }}),

-- A frozen model that took every name can read one name in several units.
own_units as (
    select
        *,
        list(unit) over (partition by part, model, task, window_key, name_key) as units
    from needs
    where unit is not null
),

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
    own_units.part,
    own_units.model,
    own_units.task,
    own_units.window_key,
    own_units.name_key,
    own_units.name,
    own_units.unit,
    written.written_unit,
    {{ notemart.unit_in_words('written.written_unit') }} as written_in_words,
    list_has_any(written.reached_units, own_units.other_units) as was_met,
    bool_or(list_contains(written.reached_units, own_units.unit))
        over (partition by own_units.window_key, own_units.name_key, own_units.unit) as has_own_unit
from own_units
inner join written on own_units.window_key = written.window_key and own_units.name_key = written.name_key
qualify not list_has_any(written.reached_units, own_units.units)
