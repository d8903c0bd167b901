-- Holds each case's original label against its window at risk.
with windows as not materialized (select * from {{ ref('notemart__risk_windows') }}),

originals as (select * from {{ ref('notemart__original_labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

joined as (
    select
        windows.*,
        originals.label as original_label,
        originals.labellers,
        originals.case_id is not null and originals.label is null as is_tied,
        if(tasks.purpose = 'prediction', originals.occurred_at, null) as occurred_at,
        coalesce(tasks.label_kdigo = 'stage', false) as is_peak,
        -- In these tasks 0 says that nothing happened. In the others every label is an outcome.
        tasks.kind = 'binary' or is_peak as has_zero,
        originals.label is not null and not (has_zero and originals.label = '0') as has_outcome,
        tasks.predict_at > 0 and originals.last_seen_at <= windows.predicted_at as has_no_later_record
    from windows
    inner join tasks on windows.task = tasks.task
    left join originals on windows.task = originals.task and windows.case_id = originals.case_id
),

placed as (
    select
        *,
        case
            when occurred_at <= predicted_at then 'before'
            when occurred_at <= opens_at then 'early'
            when occurred_at > closes_at then 'after'
            when occurred_at is not null then 'within'
        end as timing,
        -- A later outcome shows that there was none in the window, but not where a transfer cut the stay short.
        follow_up in ('complete', 'assumed')
        or coalesce(occurred_at > if(is_marked_lost, time_limit, closes_at), false) as is_followed
    from joined
),

judged as (
    select
        *,
        case
            when original_label is null then null
            when follow_up = 'undated' then 'undated'
            when has_outcome and timing in ('before', 'early') then timing
            -- An event counts whatever the follow-up. Any other value needs it, unless it was found in the window.
            when has_outcome and (timing = 'within' or (timing is null and has_zero)) then 'outcome'
            when not is_followed then follow_up
            when not has_zero then if(timing = 'after', 'after', 'outcome')
            when has_no_later_record then 'unseen'
            else 'none'
        end as status,
        coalesce(status = 'outcome' and timing = 'within', false) as is_dated_in_window,
        coalesce(status, 'none') in ('outcome', 'none', 'unseen') and follow_up != 'undated' as is_open_to_review
    from placed
)

select
    task,
    case_id,
    predicted_at,
    opens_at,
    closes_at,
    follow_up_ends_at,
    follow_up,
    had_ended and not is_dated_in_window as had_ended,
    original_label,
    labellers,
    is_tied,
    has_outcome,
    occurred_at,
    status,
    case status when 'outcome' then original_label when 'none' then '0' end as label,
    case
        when is_dated_in_window and not is_peak then {{ notemart.latest_instant('occurred_at') }}
        when status in ('outcome', 'none') then coalesce(closes_at, follow_up_ends_at)
    end as known_at,
    -- Which verdicts can stand. One may say whether the event happened, but not when, nor how long a case was followed.
    is_open_to_review and coalesce(timing = 'within', has_zero or is_followed) as admits_outcome,
    if(has_zero, is_open_to_review and is_followed, admits_outcome) as admits_zero
from judged
