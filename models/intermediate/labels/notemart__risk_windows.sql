-- When each case is at risk, and whether it was followed for that long. Nothing here depends on its own outcome.
with tasks as (select * from {{ ref('notemart__study_tasks') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

attributes as (select * from {{ ref('notemart__case_attributes') }}),

study as (select * from {{ ref('notemart__study') }}),

cohort as (
    select
        -- Where nearly every case starts as its stay ends, as for readmission, that end is not the end of follow-up.
        coalesce(avg((ended_at <= index_at or ended_at::date = index_at)::integer) >= 0.9, false)
            as starts_at_discharge,
        max(greatest(index_at, ended_at, followed_until)) as last_seen_at
    from cases
),

losses as (
    select
        task,
        unnest(lost_if, recursive := true)  -- noqa: AL03
    from tasks
),

marked_lost as (
    select distinct
        losses.task,
        attributes.case_id
    from losses
    inner join attributes on losses.attribute = attributes.name and losses.value = lower(attributes.value)
),

times as (
    select
        tasks.task,
        cases.case_id,
        cases.index_at,
        cases.ended_at,
        cases.followed_until,
        tasks.predict_at,
        tasks.in_hospital,
        tasks.risk_closes is not null as has_time_limit,
        {{ notemart.states_times('tasks') }} as states_times,
        marked_lost.case_id is not null as is_marked_lost,
        {{ notemart.hours_after('cases.index_at', 'tasks.predict_at') }} as predicted_at,
        {{ notemart.hours_after('cases.index_at', 'tasks.risk_opens') }} as opens_at,
        {{ notemart.hours_after('cases.index_at', 'tasks.risk_closes') }} as time_limit,
        case
            when tasks.in_hospital then least(cases.ended_at, cases.followed_until)
            when tasks.beyond_stay or cohort.starts_at_discharge then cases.followed_until
            else coalesce(cases.followed_until, cases.ended_at)
        end as follow_up_ends,
        if(study.has_calendar, cohort.last_seen_at, null) as data_ends_at
    from tasks
    cross join cases
    cross join cohort
    cross join study
    left join marked_lost on tasks.task = marked_lost.task and cases.case_id = marked_lost.case_id
),

ends as (
    select
        *,
        count(follow_up_ends) over (partition by task) > 0 as task_has_ends,
        {{ notemart.latest_instant('ended_at') }} as stay_ends_at,
        {{ notemart.latest_instant('follow_up_ends') }} as follow_up_ends_at,
        {{ notemart.latest_instant('least(ended_at, followed_until)') }} as lost_at,
        ended_at > {{ notemart.latest_instant('followed_until') }} as outlasts_follow_up
    from times
)

select
    task,
    case_id,
    predicted_at,
    opens_at,
    time_limit,
    least(time_limit, if(in_hospital, stay_ends_at, null)) as closes_at,
    follow_up_ends_at,
    is_marked_lost,
    -- A stay that ends on the day of a later prediction, at no stated hour, may be over. So is a death that day.
    coalesce(states_times and if(predict_at > 0, follow_up_ends, follow_up_ends_at) <= predicted_at, false)
        as had_ended,
    case
        when index_at is null and (has_time_limit or predict_at != 0) then 'undated'
        when is_marked_lost then if(lost_at >= time_limit, 'complete', 'lost')
        when not has_time_limit and not in_hospital then 'complete'
        when follow_up_ends_at >= time_limit then 'complete'
        when in_hospital and ended_at is not null and outlasts_follow_up is not true then 'complete'
        when follow_up_ends is not null then 'lost'
        -- Where other cases have an end, one without was still being followed when the data was taken.
        when not task_has_ends or data_ends_at >= time_limit then 'assumed'
        else 'ongoing'
    end as follow_up
from ends
