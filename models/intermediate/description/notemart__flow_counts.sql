with case_reasons as not materialized (select * from {{ ref('notemart__case_reasons') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

-- What a review of charts leaves out has no step of its own, and comes last.
steps as (
    select
        task,
        reason,
        count(*) as left_out,
        row_number() over (partition by task order by min(step) nulls last, reason != 'not in the sample', reason)
            as step
    from case_reasons
    where reason is not null
    group by task, reason
    union all by name
    select
        task,
        0 as step
    from tasks
),

-- A patient remains until the step that takes their last case. The last step of one who is analysed is null.
patients as (
    select
        case_reasons.task,
        count(*) as cases,
        count(*) filter (where case_reasons.label = '1') as events,
        if(bool_or(case_reasons.reason is null), null, max(steps.step)) as last_step
    from case_reasons
    left join steps on case_reasons.task = steps.task and case_reasons.reason = steps.reason
    group by case_reasons.task, case_reasons.patient_id
),

totals as (
    select
        steps.task,
        steps.step,
        sum(patients.cases) as cases,
        sum(patients.events)::bigint as events,
        count(*) filter (where patients.last_step is null or patients.last_step > steps.step) as patients
    from steps
    inner join patients on steps.task = patients.task
    group by all
)

select
    steps.task,
    steps.step::integer as step,
    steps.reason,
    steps.left_out,
    (totals.cases - coalesce(sum(steps.left_out) over (partition by steps.task order by steps.step), 0))::bigint
        as cases,
    if((select bool_and(cases.has_patient_id) from cases), totals.patients, null) as patients,
    if(tasks.kind = 'binary' and steps.step = max(steps.step) over (partition by steps.task), totals.events, null)
        as events
from steps
inner join totals on steps.task = totals.task and steps.step = totals.step
inner join tasks on steps.task = tasks.task
