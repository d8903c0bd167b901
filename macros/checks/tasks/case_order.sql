{# Fault:  A task keeps each patient's first case, but the data does not say whose a case is, or which came first.
   Why:    It would keep every case, or one by chance, and call it the first.
   Remedy: Give a patient_id. Give index_at as a date, or name attributes that are numbers or ISO dates. #}
{% macro check_case_order() %}
    with tasks as (select * from {{ ref('notemart__study_tasks') }} where first_case_by is not null),

    cases as not materialized (select * from {{ ref('notemart__cases') }}),

    ineligible as (select * from {{ ref('notemart__ineligible_cases') }}),

    attributes as (select * from {{ ref('notemart__case_attributes') }}),

    study as (select * from {{ ref('notemart__study') }}),

    faults as (
        select task, 'no case has a patient_id.' as fault
        from tasks
        where not exists (select 1 from cases where cases.has_patient_id)

        union all
        select
            tasks.task,
            format(
                '{}, so the order of a patient''s cases is not known. Name the columns that give it, as in '
                || '`first_case: [visit_number]`.',
                if(study.has_case_origins, 'each case''s offsets have their own origin', 'no case has an index_at')
            ) as fault
        from tasks
        cross join study
        where
            len(tasks.first_case_by) = 0
            and tasks.task in (select ineligible.task from ineligible where ineligible.is_order_in_doubt)
            and (study.has_case_origins or not exists (select 1 from cases where cases.index_at is not null))

        union all
        select distinct
            tasks.task,
            format('the column {} must hold numbers, or dates such as 2021-03-04.', attributes.name) as fault
        from tasks
        inner join attributes on list_contains(tasks.first_case_by, attributes.name)
        where {{ notemart.as_ordinal('attributes.value') }} is null
    )

    select
        'window_at_risk' as check_name,
        format('tasks.{}.first_case', task) as subject,
        0 as n,
        format('{}: {}', subject, fault) as message
    from faults
{% endmacro %}
