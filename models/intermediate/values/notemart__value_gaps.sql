with needs as (select distinct * from {{ ref('notemart__study_value_needs') }}),

value_names as (select * from {{ ref('notemart__value_names') }}),

conversions as (select * from {{ ref('notemart__unit_conversions') }}),

passed_over as (select * from {{ ref('notemart__passed_over_units') }}),

measurements as not materialized (select * from {{ ref('notemart__measurements') }}),

cases as not materialized (select * from {{ ref('notemart__listed_cases') }}),

given_names as (
    select
        name as name_key,
        min(written_name) as name
    from measurements
    group by all
),

-- A row of `needs` without a name stands for every name.
met as (
    select distinct
        needs.part,
        needs.model,
        needs.task,
        value_names.*,
        bool_or(needs.name_key is not null)
            over (partition by needs.part, needs.model, needs.task, value_names.name_key) as is_named
    from needs
    inner join value_names
        on needs.window_key = value_names.window_key and coalesce(needs.name_key = value_names.name_key, true)
),

unmet as (
    select needs.*
    from needs
    anti join met
        on
            needs.part = met.part and needs.model = met.model and needs.task = met.task
            and needs.source = met.source and met.left_out is null
    where needs.part = 'model'
),

units as (
    select distinct
        window_key,
        name_key,
        unit,
        is_copy,
        {{ notemart.unit_in_words('unit') }} as unit_in_words
    from conversions
),

unknown_names as (
    select distinct
        needs.part,
        needs.model,
        needs.task,
        needs.name,
        given_names.name as given_name,
        dense_rank() over (
            partition by needs.name
            order by jaro_winkler_similarity(needs.name_key, given_names.name_key) desc, given_names.name
        ) as nearness
    from needs
    cross join given_names
    where
        needs.part = 'model' and needs.source = 'measurements'
        and needs.name_key not in (select known.name_key from given_names as known)
),

gaps as (
    select
        part,
        model,
        task,
        1 as priority,
        format(
            'no case has a measurement named ''{}''. The nearest names are {}',
            name, string_agg('''' || given_name || '''', ', ' order by nearness)
        ) as reason
    from unknown_names
    where nearness <= 3
    group by part, model, task, name

    union all

    select
        part,
        model,
        task,
        2 as priority,
        format(
            'some {} cannot be placed before the prediction, for want of a date or of the case''s index_at. '
            || 'Give both, or take those rows out of the input{}',
            if(source = 'measurements', 'results of ' || {{ notemart.first_quoted('name') }}, source || ' reports'),
            if(part = 'model', '. If they are always known by then, set known_beforehand on the feature', '')
        ) as reason
    from met
    where left_out = 'undated'
    group by part, model, task, source

    union all

    -- Leaving out a result such as "12.5 (checked)" could leave out the abnormal ones.
    select
        part,
        model,
        task,
        3 as priority,
        format(
            'some results of {} have digits, but are not numbers. Remove units, comments and ranges from them, '
            || 'or leave the cells empty',
            {{ notemart.first_quoted('name') }}
        ) as reason
    from met
    where left_out = 'digits that are not a number' and part = 'model' and is_named
    group by part, model, task

    union all

    select
        needs.part,
        needs.model,
        needs.task,
        4 as priority,
        format(
            '{} is given in {}, which cannot be converted to one unit. Correct the units in the input, '
            || 'or name the one to read under the feature''s `units`',
            needs.name, {{ notemart.listed('units.unit_in_words') }}
        ) as reason
    from needs
    inner join units on needs.window_key = units.window_key and needs.name_key = units.name_key
    where needs.unit is null and not units.is_copy
    group by needs.part, needs.model, needs.task, needs.window_key, needs.name
    having count(*) > 1

    union all

    -- A model may pass over other units, if some values are in its own. A frozen one, only those that it has met.
    select
        part,
        model,
        task,
        5 as priority,
        format(
            'it reads {} in {}, but the input gives it in {}, which cannot be converted. Correct the units there',
            name, {{ notemart.unit_in_words('unit') }}, {{ notemart.listed('written_in_words') }}
        ) as reason
    from passed_over
    where if(part = 'model', not has_own_unit, not was_met)
    group by part, model, task, window_key, name, unit

    union all

    select
        part,
        model,
        task,
        6 as priority,
        format(
            'no case has {} that it reads in {}. State a longer `window`, or check the dates',
            if(source = 'measurements', 'a measurement', 'a report of ' || source),
            arg_max(window_in_words, coalesce(window_hours, 'infinity'::double))
        ) as reason
    from unmet
    group by part, model, task, source

    union all

    -- Among a few cases, none may have had the test.
    select
        needs.part,
        needs.model,
        needs.task,
        7 as priority,
        format(
            'no case has {} in {}, which most of its training cases had. '
            || 'Check the names, units, results and dates in the input',
            {{ notemart.quoted(notemart.name_read('needs')) }}, needs.window_in_words
        ) as reason
    from needs
    anti join units
        on needs.window_key = units.window_key and needs.name_key = units.name_key and needs.unit = units.unit
    where needs.is_usual and {{ notemart.has_many_cases('cases') }}
    group by needs.part, needs.model, needs.task, needs.window_in_words
)

select
    part,
    model as name,
    task,
    priority,
    reason
from gaps
