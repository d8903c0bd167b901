with cases as (select * from {{ ref('notemart__temporal_cases') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

study as (select * from {{ ref('notemart__study') }})

select
    cases.task,
    cases.part,
    count(*) as n,
    if(
        tasks.kind = 'binary',
        count(*) filter (where if(cases.is_later, cases.label, cases.corrected_label) = '1'),
        null
    ) as events,
    study.temporal_by as split_by,
    study.temporal_from as split_at
from cases
inner join tasks on cases.task = tasks.task
cross join study
where cases.part != 'unlabelled'
group by cases.task, cases.part, tasks.kind, study.temporal_by, study.temporal_from
