with labels as (select * from {{ ref('notemart__labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

study as (select * from {{ ref('notemart__study') }}),

votes as (
    select * from labels
    -- A labeller's row that is exported twice is still one vote, and so are their rows for several events.
    qualify
        labeller is null
        or row_number() over (partition by case_id, task, labeller, value order by occurred_at, _file) = 1
)

select
    votes.*,
    {{ notemart.as_label('votes.value', 'tasks') }} as label
from votes
inner join tasks on votes.task = tasks.task
cross join study
-- NA is how many programs write a missing label. It is a class only where the task lists it.
where label is not null or not list_contains(study.words_for_no_answer, lower(votes.value))
