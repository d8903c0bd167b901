{# Notice: For some patients, the data does not say which of their cases came first.
   Why:    A case with a time was kept before one without, and then the one with the lowest id. It may be a later one.
   Remedy: Give every case an index_at, or name more columns under `first_case`. #}
{% macro notice_unordered_cases() %}
    with ineligible as (select * from {{ ref('notemart__ineligible_cases') }}),

    cases as not materialized (select * from {{ ref('notemart__cases') }})

    select
        'follow_up' as subject,
        ineligible.task,
        format(
            'tasks.{}.first_case: the order of cases is tied or missing for {}. A case with a place in the order was '
            || 'kept before one without, and then the one with the lowest case_id.',
            ineligible.task, {{ notemart.counted('count(distinct cases.patient_id)', 'patient') }}
        ) as message
    from ineligible
    inner join cases on ineligible.case_id = cases.case_id
    where ineligible.is_order_in_doubt
    group by ineligible.task
{% endmacro %}
