with tasks as (select * from {{ ref('notemart__study_tasks') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

outcomes as not materialized (select * from {{ ref('notemart__case_outcomes') }}),

ineligible as (select * from {{ ref('notemart__ineligible_cases') }}),

documents as (select * from {{ ref('notemart__documents') }}),

unanswered as (select * from {{ ref('notemart__unanswered_cases') }}),

verdicts as (select * from {{ ref('notemart__verdicts') }}),

study_needs as (select * from {{ ref('notemart__study_needs') }}),

-- A round in which reviewers differ changes nothing.
settled_verdicts as (
    select
        task,
        case_id,
        arg_max(verdict, round) as label
    from verdicts
    where verdict is not null
    group by all
),

fields_read as (
    select distinct
        task,
        need as field
    from study_needs
    where part in ('model', 'frozen model') and kind = 'text'
),

with_text as (
    select distinct
        tasks.task,
        documents.case_id
    from fields_read
    inner join tasks on fields_read.task = tasks.task
    inner join documents on fields_read.field = documents.field and tasks.timeframe = documents.timeframe
    where tasks.require_text
),

tasks_with_text as (select distinct task from with_text),

-- Each case has one reason at most. Its `step` is that reason's place in the flow from all cases to those analysed.
reasons as (
    select
        outcomes.*,
        cases.patient_id,
        {{ notemart.if_admitted('settled_verdicts.label', 'outcomes') }} as correction,
        settled_verdicts.label is not null and correction is null as has_refused_verdict,
        tasks_with_text.task is not null and with_text.case_id is null as lacks_text,
        -- Had it not been labelled, nobody would know that it does not count.
        coalesce(outcomes.status in ('before', 'early', 'lost', 'ongoing', 'after'), false)
        and ineligible.case_id is null and not outcomes.had_ended and not lacks_text as is_label_withheld,
        -- These cases are outside the population, and are not scored.
        case
            when ineligible.case_id is not null then (ineligible.step, ineligible.reason)
            when tasks.predict_at != 0 and outcomes.predicted_at is null then (4, 'no index_at')
            when outcomes.status = 'before' and outcomes.occurred_at = date_trunc('day', outcomes.predicted_at)
                then (5, 'outcome on the day of the prediction, at no stated hour')
            when outcomes.status = 'before' then (5, 'outcome at or before the prediction')
            when outcomes.had_ended and outcomes.follow_up_ends_at > outcomes.predicted_at
                then (6, 'stay or follow-up ended on the day of the prediction, at no stated hour')
            when outcomes.had_ended then (6, 'stay or follow-up ended before the prediction')
            when lacks_text then (7, 'no text')
        end::struct(step integer, reason varchar) as exclusion,
        case
            when outcomes.label is not null or correction is not null then null
            when outcomes.status = 'undated' then (8, 'no index_at')
            when outcomes.status = 'early' then (9, 'outcome before the window at risk opened')
            when outcomes.status = 'lost' then (10, 'lost to follow-up')
            when outcomes.status = 'ongoing' then (11, 'no end of stay or follow-up yet')
            when outcomes.status = 'after' then (12, 'measured after the window at risk')
            when outcomes.status = 'unseen' then (12, 'nothing recorded after the prediction to derive a label from')
            when outcomes.is_tied then (13, 'labels conflict')
            when unanswered.case_id is not null
                then (13, unanswered.reason || ', so the rule ' || unanswered.rule || ' gives no label')
            else (13, 'no label')
        end::struct(step integer, reason varchar) as gap
    from outcomes
    inner join tasks on outcomes.task = tasks.task
    inner join cases on outcomes.case_id = cases.case_id
    left join ineligible on outcomes.task = ineligible.task and outcomes.case_id = ineligible.case_id
    left join unanswered
        on
            tasks.label_rule = unanswered.rule and outcomes.case_id = unanswered.case_id
            and tasks.label_timeframe = unanswered.timeframe
    left join settled_verdicts on outcomes.task = settled_verdicts.task and outcomes.case_id = settled_verdicts.case_id
    left join tasks_with_text on outcomes.task = tasks_with_text.task
    left join with_text on outcomes.task = with_text.task and outcomes.case_id = with_text.case_id
)

select
    task,
    case_id,
    patient_id,
    label as given_label,
    -- Labels that the window withholds must not come back as a sample's readings.
    if(label is not null or is_tied, labellers, null) as labellers,
    correction,
    -- In `label` a correction only fills a gap. In `corrected_label` it stands.
    coalesce(given_label, correction) as label,
    coalesce(correction, given_label) as corrected_label,
    exclusion['reason'] as excluded_because,
    gap['reason'] as unlabelled_because,
    coalesce(exclusion, gap)['step'] as step,
    admits_outcome,
    admits_zero,
    has_refused_verdict,
    is_label_withheld
from reasons
