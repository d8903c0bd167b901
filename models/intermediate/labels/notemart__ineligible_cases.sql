-- The cases that a task leaves out whatever their outcome: by `only`, then by `exclude`, then by `first_case`.
with tasks as (select * from {{ ref('notemart__study_tasks') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

excluded as (select * from {{ ref('notemart__excluded_cases') }}),

populations as (select * from {{ ref('notemart__study_populations') }}),

attributes as (select * from {{ ref('notemart__case_attributes') }}),

study as (select * from {{ ref('notemart__study') }}),

outside_population as (
    select
        populations.task,
        cases.case_id,
        'outside the population, by ' || min(populations.attribute) as reason
    from populations
    cross join cases
    left join attributes on cases.case_id = attributes.case_id and populations.attribute = attributes.name
    where attributes.value is null or not list_contains(populations.allowed, lower(attributes.value))
    group by populations.task, cases.case_id
),

left_out as (
    select
        *,
        1 as step
    from outside_population
    union all
    select
        excluded.task,
        excluded.case_id,
        excluded.reason,
        2 as step
    from excluded
    anti join outside_population
        on excluded.task = outside_population.task and excluded.case_id = outside_population.case_id
    where excluded.task is not null
),

ordering_names as (
    select
        task,
        unnest(first_case_by) as name,
        generate_subscripts(first_case_by, 1) as position
    from tasks
),

ordering_values as (
    select
        ordering_names.task,
        cases.case_id,
        list({{ notemart.as_ordinal('attributes.value') }} order by ordering_names.position) as keys
    from ordering_names
    cross join cases
    left join attributes on cases.case_id = attributes.case_id and ordering_names.name = attributes.name
    group by all
),

-- Lists are compared item by item, and a missing value comes last.
ordered as (
    select
        tasks.task,
        cases.case_id,
        list_append(ordering_values.keys, if(study.has_case_origins, null, epoch(cases.index_at))) as sort_keys,
        row_number() over in_order as position,
        list_count(sort_keys) = 0 or rank() over by_keys = 1 as is_in_doubt
    from tasks
    inner join cases on tasks.first_case_by is not null and cases.has_patient_id
    cross join study
    left join ordering_values on tasks.task = ordering_values.task and cases.case_id = ordering_values.case_id
    anti join left_out on tasks.task = left_out.task and cases.case_id = left_out.case_id
    window
        by_keys as (partition by tasks.task, cases.patient_id order by sort_keys),
        in_order as (
            partition by tasks.task, cases.patient_id
            order by sort_keys, try_cast(cases.case_id as hugeint), cases.case_id
        )
)

select
    *,
    false as is_order_in_doubt
from left_out
union all
select
    task,
    case_id,
    'not the patient''s first case' as reason,
    3 as step,
    is_in_doubt as is_order_in_doubt
from ordered
where position > 1
