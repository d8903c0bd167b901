{# Fault:  A case's KDIGO readings run on for over a year, and nothing says when its stay ended.
   Why:    An injury in a later stay would be taken for this one's.
   Remedy: Give the cases an index_at and an ended_at, give the readings a case_id, or set the hours to stage. #}
{% macro check_bounded_stays() %}
    with kdigo_cases as (select * from {{ ref('notemart__kdigo_cases') }})

    select
        'bounded_stays' as check_name,
        'kdigo' as subject,
        count(*) as n,
        format(
            'KDIGO: the readings of {} run on for over a year, and nothing says when the stay ended. '
            || 'Give cases an index_at and an ended_at, or readings a case_id, or set creatinine_hours and urine_hours.',
            {{ notemart.counted('count(*)', 'case') }}
        ) as message
    from kdigo_cases
    where runs_on and excluded_because is null
    having count(*) > 0
{% endmacro %}
