with sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }})

select
    sample_cases.sample,
    sample_cases.task,
    nullif(sample_cases.sample_number, 0) as sample_number,
    sample_cases.use,
    sample_cases.stratum,
    count(*) as cases,
    count(sample_cases.position) as drawn,
    count(sample_cases.reviewers) as read,
    count(*) filter (where sample_cases.label is null and not sample_cases.is_disputed) as unsure,
    count(*) filter (where sample_cases.is_disputed) as disputed,
    if(tasks.kind = 'binary', count(*) filter (where sample_cases.label = '1'), null) as events,
    {{ notemart.published('count(*) / nullif(count(sample_cases.weight), 0)') }} as weight,
    sample_cases.judges,
    count(*) filter (where sample_cases.is_out_of_order) as out_of_order
from sample_cases
inner join tasks on sample_cases.task = tasks.task
group by
    sample_cases.sample, sample_cases.task, sample_cases.sample_number, sample_cases.use, sample_cases.stratum,
    sample_cases.judges, tasks.kind
