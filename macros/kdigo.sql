{# What turns a reading into µmol/L or mL; null for an unknown unit. #}
{% macro unit_factor(name, unit) -%}
    case concat({{ name }}, ':', translate(lower({{ unit }}), 'µμ ', 'uu'))
        when 'creatinine:mg/dl' then 88.4
        when 'creatinine:mg/l' then 8.84
        when 'creatinine:umol/l' then 1
        when 'creatinine:micromol/l' then 1
        when 'creatinine:mmol/l' then 1000
        when 'urine_output:ml' then 1
        when 'urine_output:cc' then 1
        when 'urine_output:l' then 1000
        else if({{ name }} = 'dialysis', 1, null)
    end
{%- endmacro %}


{# Staging measures durations in UTC, since a day on which the clocks change is not 24 hours long. #}
{% macro to_utc(local_time, zone) -%}
    timezone('UTC', timezone(coalesce({{ zone }}, 'UTC'), {{ local_time }}))
{%- endmacro %}


{# A time on the study's clock. An offset is no date, and gives null. #}
{% macro to_local(utc_time, settings) -%}
    case
        when {{ settings }}.has_calendar
            then timezone(coalesce({{ settings }}.time_zone, 'UTC'), timezone('UTC', {{ utc_time }}))
    end
{%- endmacro %}


{% macro hours_between(earlier, later) -%}
    (date_diff('millisecond', {{ earlier }}, {{ later }}) / 3600000)
{%- endmacro %}


{# Adds previous_at to each urine reading, and whether the gap since then is a hole in the charting of its group. #}
{% macro with_holes(readings, group) %}
    with gaps as (
        select
            *,
            lag(measured_at) over (partition by {{ group }} order by measured_at) as previous_at,
            epoch(measured_at - previous_at) / 3600 as gap_hours
        from {{ readings }}
    ),

    compared as (
        select
            *,
            {% for name, step in [('before_2', 2), ('before', 1), ('after', -1), ('after_2', -2)] %}
            lag(gap_hours, {{ step }}) over in_time between gap_hours / 1.5 and gap_hours * 1.5 as is_like_{{ name }},
            {% endfor %}
            list(gap_hours) over (in_time rows between 3 preceding and 3 following exclude current row) as nearby
        from gaps
        window in_time as (partition by {{ group }} order by measured_at)
    ),

    with_patterns as (
        select
            *,
            (is_like_before_2 and is_like_before) or (is_like_before and is_like_after)
            or (is_like_after and is_like_after_2) as is_one_of_three,
            len(list_filter(nearby, lambda other: other between gap_hours / 1.5 and gap_hours * 1.5)) > 0
            and list_median(nearby) >= gap_hours / 2.5 as is_like_the_rest
        from compared
    )

    select
        * exclude (is_like_before_2, is_like_before, is_like_after, is_like_after_2, nearby, is_one_of_three, is_like_the_rest),
        -- A day's reading may be an hour or two late.
        not coalesce(gap_hours <= 6 or (gap_hours <= 26 and (is_one_of_three or is_like_the_rest)), false) as follows_hole
    from with_patterns
{% endmacro %}
