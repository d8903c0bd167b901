{# The user's own model for an input, or no rows if no var names one. #}
{% macro own_model(name) %}
    {% if var('notemart_' ~ name, none) %}
    select * from {{ ref(var('notemart_' ~ name)) }}
    {% else %}
    select 1 as unused where false
    {% endif %}
{% endmacro %}


{# Each row of an input with each case that it belongs to. A row that belongs to none has a null case_id.
   `names_case` is false for a row that belongs to a case only by its patient. #}
{% macro rows_by_case(relation, dated_at) %}
    with input_rows as not materialized (select * from {{ relation }}),

    cases as (select * from {{ ref('notemart__listed_cases') }}),

    windows as (select * from {{ ref('notemart__case_windows') }})

    select cases.case_id, cases.index_at, true as names_case, input_rows.* exclude (case_id, patient_id)
    from input_rows
    left join cases on input_rows.case_id = cases.case_id
    where input_rows.case_id is not null

    union all

    select windows.case_id, windows.index_at, false as names_case, input_rows.* exclude (case_id, patient_id)
    from input_rows
    left join windows
        on input_rows.patient_id = windows.patient_id
        and (not windows.is_bounded or input_rows.{{ dated_at }} between windows.opens_at and windows.closes_at)
    where input_rows.case_id is null
{% endmacro %}


{# A time, some hours later. A task's moment of prediction is `hours_after(index_at, predict_at)`. #}
{% macro hours_after(time, hours) -%}
    ({{ time }} + to_seconds({{ hours }} * 3600))
{%- endmacro %}


{# Whether a row could be known at the moment of prediction; null when the row or its case is undated.
   A bare date on the day of the moment may stand for any hour of it. It counts only if its source is known beforehand,
   which cannot hold for a day that begins after index_at. #}
{% macro is_known_by(dated_at, index_at, predict_at, known_beforehand) -%}
    {%- set moment = notemart.hours_after(index_at, predict_at) -%}
    (
        {{ dated_at }} <= {{ moment }}
        and ({{ dated_at }} != date_trunc('day', {{ moment }}) or ({{ known_beforehand }} and {{ dated_at }} <= {{ index_at }}))
    )
{%- endmacro %}


{# ICD-10-CM and icd10cm are one system. #}
{% macro system_key(name) -%}
    regexp_replace(lower({{ name }}), '[\s._-]', '', 'g')
{%- endmacro %}


{# The task's own spelling of a label, or null if the value is none of its classes. #}
{% macro as_label(value, tasks) -%}
    case
        when {{ tasks }}.kind = 'continuous'
            then if(isfinite(try_cast({{ value }} as double)), try_cast({{ value }} as double)::varchar, null)
        else coalesce(
            {{ tasks }}.labels[list_position(list_transform({{ tasks }}.classes, lambda c: lower(c)), lower({{ value }}))],
            list_filter({{ tasks }}.labels, lambda c: try_cast(c as double) = try_cast({{ value }} as double))[1],
            case
                when {{ tasks }}.kind != 'binary' then null
                when lower({{ value }}) in ('true', 't', 'yes', 'y') then '1'
                when lower({{ value }}) in ('false', 'f', 'no', 'n') then '0'
            end
        )
    end
{%- endmacro %}
