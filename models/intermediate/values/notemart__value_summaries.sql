with window_values as not materialized (select * from {{ ref('notemart__window_values') }}),

value_names as (select * from {{ ref('notemart__value_names') }}),

conversions as (select * from {{ ref('notemart__unit_conversions') }}),

needs as (select * from {{ ref('notemart__study_value_needs') }}),

extracted as not materialized (select * from {{ ref('notemart__preferred_values') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }}),

windows as (
    select distinct
        window_key,
        source,
        predict_at,
        window_hours
    from needs
),

spellings as (
    select
        window_key,
        name_key,
        first(name order by n desc, name asc) as name
    from value_names
    where left_out is null
    group by all
),

field_classes as (
    select
        report,
        field,
        unnest(if(is_number, [null], classes)) as class
    from fields
),

readings as (
    select
        *,
        null as class
    from window_values
    where left_out is null and source = 'measurements'

    union all

    select
        window_values.* replace (
            coalesce((extracted.value_text = field_classes.class)::int, extracted.value_number) as value
        ),
        field_classes.class
    from window_values
    inner join extracted
        on
            window_values.note_id = extracted.note_id and window_values.source = extracted.report
            and window_values.name_key = extracted.field
    inner join field_classes on extracted.report = field_classes.report and extracted.field = field_classes.field
    where
        window_values.left_out is null and window_values.source != 'measurements'
        and extracted.status in ('stated', 'default')
),

-- A row that was exported twice counts once.
converted as (
    select distinct
        readings.window_key,
        readings.case_id,
        readings.name_key,
        readings.class,
        conversions.unit,
        conversions.is_copy,
        coalesce(readings.ordered_at, '-infinity'::timestamp) as ordered_at,
        readings.origin,
        -- Sums of decimals, unlike those of doubles, are the same in any order.
        least(greatest(readings.value * conversions.factor + conversions.shift, -1e15), 1e15)::decimal(38, 10)
            as value
    from readings
    inner join conversions
        on
            readings.window_key = conversions.window_key and readings.name_key = conversions.name_key
            and readings.unit = conversions.written_unit
    where readings.value is not null
),

-- Nothing says which of two values of one time is the later, so the last value is the mean of the last time.
by_time as (
    select
        window_key,
        case_id,
        name_key,
        class,
        unit,
        is_copy,
        ordered_at,
        min(value) as lowest,
        max(value) as highest,
        sum(value) as total,
        count(*) as n
    from converted
    group by all
),

summaries as (
    select
        window_key,
        case_id,
        name_key,
        class,
        unit,
        is_copy,
        min(lowest)::double as lowest,
        max(highest)::double as highest,
        arg_max(total::double / n, ordered_at) as last_value,
        sum(total)::double / sum(n) as mean,
        sum(n)::bigint as count
    from by_time
    group by all
)

select
    summaries.case_id,
    summaries.window_key,
    windows.predict_at,
    windows.window_hours,
    windows.source,
    concat_ws(': ', spellings.name, summaries.class) as name,
    summaries.name_key,
    summaries.class,
    nullif(summaries.unit, '') as unit,
    summaries.is_copy,
    round(summaries.lowest, 10) as lowest,
    round(summaries.highest, 10) as highest,
    round(summaries.last_value, 10) as last,
    round(summaries.mean, 10) as mean,
    summaries.count
from summaries
inner join windows on summaries.window_key = windows.window_key
inner join spellings on summaries.window_key = spellings.window_key and summaries.name_key = spellings.name_key
