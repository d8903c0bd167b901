{{ config(materialized='view') }}

with disputed as not materialized (select * from {{ ref('notemart__disputed_labels') }}),

review_queue as (select * from {{ ref('notemart__label_review_queue') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

all_documents as not materialized (select * from {{ ref('notemart__documents') }}),

fingerprints as (select * from {{ ref('notemart__case_fingerprints') }}),

-- Disputed labels come first, whether or not a model doubts them.
queue as (
    select
        0 as rank,
        task,
        case_id,
        label,
        suggested
    from disputed
    union all
    select
        review_queue.rank,
        review_queue.task,
        review_queue.case_id,
        review_queue.label,
        review_queue.suggested
    from review_queue
    anti join disputed on review_queue.task = disputed.task and review_queue.case_id = disputed.case_id
),

queued_documents as (
    select * from all_documents
    where case_id in (select queue.case_id from queue)
),

documents as ({{ notemart.unmasked_texts('queued_documents') }})

select
    queue.rank,
    queue.task,
    queue.case_id,
    fingerprints.fingerprint,
    -- A reviewer sees the task's own names for its classes.
    coalesce(tasks.classes[list_position(tasks.labels, queue.label)], queue.label) as label,
    coalesce(tasks.classes[list_position(tasks.labels, queue.suggested)], queue.suggested) as suggested,
    array_to_string(if(len(tasks.classes) > 0, tasks.classes, tasks.labels), ', ') as choices,
    string_agg(documents.text, e'\n\n' order by documents.field) as text
from queue
inner join tasks on queue.task = tasks.task
left join documents on queue.case_id = documents.case_id and tasks.timeframe = documents.timeframe
left join fingerprints on queue.case_id = fingerprints.case_id
group by all
