{# Fault:  Some times have a UTC offset and others have none, and the study states no time zone.
   Why:    The two kinds cannot be ordered, so a note from after index_at could pass for one from before it.
   Remedy: State the study's `time_zone`. #}
{% macro check_one_clock() %}
    with cases as (select * from {{ ref('notemart__listed_cases') }}),

    notes as (select * from {{ ref('notemart__notes') }}),

    codes as (select * from {{ ref('notemart__codes') }}),

    measurements as (select * from {{ ref('notemart__measurements') }}),

    labels as (select * from {{ ref('notemart__labels') }}),

    study as (select * from {{ ref('notemart__study') }}),

    clocks as (
        select _file, _has_offset from cases where coalesce(index_at, ended_at, followed_until) is not null
        union
        select _file, _has_offset from notes where written_at is not null
        union
        select _file, _has_offset from codes where coded_at is not null
        union
        select _file, _has_offset from measurements where measured_at is not null
        union
        select _file, _has_offset from labels where occurred_at is not null
    )

    select
        'one_clock' as check_name,
        'time_zone' as subject,
        count(*) as n,
        format(
            'Times in {} have a UTC offset and times in {} do not. '
            || 'State the `time_zone` of those without, such as Europe/London.',
            min(clocks._file) filter (where clocks._has_offset),
            min(clocks._file) filter (where not clocks._has_offset)
        ) as message
    from clocks
    inner join study on study.time_zone is null
    having count(distinct clocks._has_offset) = 2
{% endmacro %}
