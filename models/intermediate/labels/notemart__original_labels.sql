-- Each case's label as it was given or derived, before the window at risk and any verdict.
with given_labels as (select * from {{ ref('notemart__given_labels') }}),

derived as (select * from {{ ref('notemart__derived_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

votes as (
    select
        task,
        case_id,
        label,
        min(occurred_at) as occurred_at,
        count(*) as votes,
        sum(count(*)) over (partition by task, case_id) as labellers,
        count(*) = max(count(*)) over (partition by task, case_id) as is_commonest
    from given_labels
    where label is not null
    group by task, case_id, label
)

select
    votes.task,
    votes.case_id,
    -- Where labellers differ, the commonest label stands. A tie is no label.
    if(count(*) filter (where votes.is_commonest) = 1, min(votes.label) filter (where votes.is_commonest), null)
        as label,
    max(votes.labellers)::bigint as labellers,
    -- An event keeps its time even where it is outvoted, since a verdict may bring it back.
    min(votes.occurred_at) filter (where if(tasks.kind = 'binary', votes.label = '1', votes.is_commonest))
        as occurred_at,
    null::timestamp as last_seen_at
from votes
inner join tasks on votes.task = tasks.task
group by votes.task, votes.case_id
union all
-- A label that was given stands over one that is derived.
select
    derived.task,
    derived.case_id,
    derived.label,
    null as labellers,
    derived.occurred_at,
    derived.last_seen_at
from derived
anti join votes on derived.task = votes.task and derived.case_id = votes.case_id
