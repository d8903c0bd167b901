with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

study as (select * from {{ ref('notemart__study') }}),

stated as (
    select
        cases.case_id,
        case study.temporal_by
            when 'index_at' then cases.index_at::varchar
            when 'ended_at' then cases.ended_at::varchar
            else attributes.value
        end as value
    from cases
    inner join study on study.temporal_by is not null
    left join attributes on cases.case_id = attributes.case_id and study.temporal_by = attributes.name
),

compared as (
    select
        labels.*,
        stated.value,
        case
            when isfinite(try_cast(stated.value as double))
                then try_cast(stated.value as double) >= study.temporal_number
            -- Without its century, 03/04/21 would pass for a day in the year 3.
            when regexp_matches(stated.value, '^\d{4}') then try_cast(stated.value as timestamp) >= study.temporal_date
        end as is_later,
        -- An early event waits for its window to close too. Otherwise the last weeks would hold events alone.
        greatest(outcomes.predicted_at, outcomes.known_at, coalesce(outcomes.closes_at, outcomes.follow_up_ends_at))
            as settled_at,
        tasks.purpose = 'prediction' and study.has_calendar and settled_at >= study.temporal_date as is_unresolved
    from labels
    inner join stated on labels.case_id = stated.case_id
    inner join tasks on labels.task = tasks.task
    left join outcomes on labels.task = outcomes.task and labels.case_id = outcomes.case_id
    cross join study
),

earlier as (
    select
        *,
        case
            when is_later is null and value is not null then 'unreadable'
            when is_later is null then 'undated'
            when is_later then null
            when corrected_label is null then 'unlabelled'
            when is_unresolved then 'outcome not yet known'
            else 'trained on'
        end as earlier_part
    from compared
),

-- In any task, since one tuning can serve several.
training_patients as (
    select distinct patient_id from earlier
    where earlier_part = 'trained on'
)

select
    earlier.task,
    earlier.case_id,
    earlier.label,
    earlier.corrected_label,
    earlier.is_later,
    coalesce(earlier.earlier_part, if(training_patients.patient_id is null, 'tested', 'patient in training')) as part
from earlier
left join training_patients on earlier.patient_id = training_patients.patient_id
-- A later case needs a label that judges, and an undated one a label of any kind.
where not earlier.is_later or if(earlier.is_later, earlier.label, earlier.corrected_label) is not null
