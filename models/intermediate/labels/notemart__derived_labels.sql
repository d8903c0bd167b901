-- Labels that a task derives: from KDIGO staging, from a report's reference value, or from a rule.
with tasks as (select * from {{ ref('notemart__study_tasks') }}),

stages as (select * from {{ ref('notemart__kdigo_stages') }}),

scored_values as (select * from {{ ref('notemart__scored_values') }}),

reports as (select * from {{ ref('notemart__report_cases') }}),

cases as (select * from {{ ref('notemart__cases') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

unanswered as (select * from {{ ref('notemart__unanswered_cases') }}),

gaps as (select * from {{ ref('notemart__data_gaps') }}),

findings as not materialized (select * from {{ ref('notemart__kdigo_findings') }}),

kdigo as (select * from {{ ref('notemart__study_kdigo') }}),

windows as not materialized (select * from {{ ref('notemart__risk_windows') }}),

document_parts as not materialized (select * from {{ ref('notemart__document_parts') }}),

rules as (select * from {{ ref('notemart__study_rules') }}),

local_findings as (
    select
        findings.case_id,
        findings.criterion,
        findings.stage,
        if(kdigo.has_calendar, {{ notemart.to_local('findings.measured_at', 'kdigo') }}, findings.measured_at)
            as measured_at
    from findings
    cross join kdigo
    where findings.stage is not null
),

kdigo_times as (
    select
        tasks.task,
        local_findings.case_id,
        min(local_findings.measured_at) filter (
            where local_findings.stage >= if(tasks.label_kdigo = 'stage_2_or_more', 2, 1)
        ) as reached_at,
        max(local_findings.stage) filter (
            where local_findings.stage > 0 and local_findings.measured_at <= windows.closes_at
        ) as peak_in_window,
        max(local_findings.measured_at) as last_seen_at
    from tasks
    inner join windows on tasks.task = windows.task
    inner join local_findings on windows.case_id = local_findings.case_id
    where
        tasks.label_kdigo is not null and tasks.kind != 'continuous'
        and (tasks.label_kdigo != 'any_creatinine_stage' or local_findings.criterion = 'creatinine')
    group by all
),

-- Each KDIGO task is paired with every case. An unknown outcome is null, and is dropped below.
from_kdigo as (
    select
        tasks.task,
        stages.case_id,
        case tasks.label_kdigo
            when 'stage'
                then if(stages.stage > 0, coalesce(times.peak_in_window, stages.stage), stages.stage)::varchar
            when 'stage_2_or_more' then (stages.stage >= 2)::integer::varchar
            when 'any_stage' then (stages.stage >= 1)::integer::varchar
            when 'any_creatinine_stage' then (stages.creatinine_stage >= 1)::integer::varchar
            when 'creatinine_ratio' then stages.creatinine_ratio::varchar
            when 'hours_under_0_5' then stages.hours_under_0_5::varchar
            when 'hours_under_0_3' then stages.hours_under_0_3::varchar
        end as label,
        times.reached_at as occurred_at,
        times.last_seen_at
    from tasks
    inner join stages on tasks.label_kdigo is not null
    left join kdigo_times as times on tasks.task = times.task and stages.case_id = times.case_id
),

-- The reference value of the field with the task's name, in the case's latest annotated report.
from_reports as (
    select
        tasks.task,
        reports.case_id,
        first(
            {{ notemart.as_label('scored_values.value_text', 'tasks') }}
            order by reports.written_at desc, reports.note_id desc
        ) as label
    from tasks
    inner join scored_values on tasks.label_reference and tasks.task = scored_values.field
    -- A report has a row for each slice of its case, and the slice `all` holds it once.
    inner join reports on scored_values.note_id = reports.note_id and reports.slice = 'all'
    -- Reports that were picked for their doubtful values stand for no others, so they give no label.
    where scored_values.source != 'picked'
    group by all
),

last_texts as (
    select
        rules.rule,
        document_parts.case_id,
        max(document_parts.dated_at) as dated_at
    from rules
    inner join document_parts on rules.field = document_parts.field
    where document_parts.timeframe = 'outcome' and document_parts.left_out is null
    group by all
),

from_rules as (
    select
        tasks.task,
        cases.case_id,
        if(matches.case_id is null, '0', '1') as label,
        matches.met_at as occurred_at,
        last_texts.dated_at as last_seen_at
    from tasks
    inner join cases on tasks.label_rule is not null
    left join matches
        on
            tasks.label_rule = matches.rule and cases.case_id = matches.case_id
            and tasks.label_timeframe = matches.timeframe
    left join last_texts on tasks.label_rule = last_texts.rule and cases.case_id = last_texts.case_id
    anti join unanswered
        on
            tasks.label_rule = unanswered.rule and cases.case_id = unanswered.case_id
            and tasks.label_timeframe = unanswered.timeframe
    -- If the data that the rule needs is missing, the task gets no labels, not a 0 for every case.
    anti join gaps on tasks.task = gaps.task and gaps.part = 'label rule of'
),

derived as (
    select * from from_kdigo
    union all by name
    select * from from_reports
    union all by name
    select * from from_rules
)

select
    derived.task,
    derived.case_id,
    derived.label,
    -- A rule counts a code of the day of index_at as day 0. Only a task that states its times asks for the hour.
    case
        when {{ notemart.states_times('tasks') }} then derived.occurred_at
        when derived.occurred_at in (cases.index_at, date_trunc('day', cases.index_at)) then null
        else derived.occurred_at
    end as occurred_at,
    derived.last_seen_at
from derived
inner join tasks on derived.task = tasks.task
left join cases on derived.case_id = cases.case_id
where derived.label is not null
