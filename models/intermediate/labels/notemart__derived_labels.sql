-- Labels that a task derives: from KDIGO staging, from a report's reference value, or from a rule.
with tasks as (select * from {{ ref('notemart__study_tasks') }}),

stages as (select * from {{ ref('notemart__kdigo_stages') }}),

true_values as (select * from {{ ref('notemart__true_values') }}),

reports as (select * from {{ ref('notemart__report_cases') }}),

cases as (select * from {{ ref('notemart__cases') }}),

matches as (select * from {{ ref('notemart__rule_matches') }}),

unanswered as (select * from {{ ref('notemart__unanswered_cases') }}),

gaps as (select * from {{ ref('notemart__data_gaps') }}),

-- Each KDIGO task is paired with every case. An unknown outcome is null, and is dropped below.
from_kdigo as (
    select
        tasks.task,
        stages.case_id,
        case tasks.label_kdigo
            when 'stage' then stages.stage::varchar
            when 'stage_2_or_more' then (stages.stage >= 2)::integer::varchar
            when 'any_stage' then (stages.stage >= 1)::integer::varchar
            when 'any_creatinine_stage' then (stages.creatinine_stage >= 1)::integer::varchar
            when 'creatinine_ratio' then stages.creatinine_ratio::varchar
            when 'hours_under_0_5' then stages.hours_under_0_5::varchar
            when 'hours_under_0_3' then stages.hours_under_0_3::varchar
        end as label
    from tasks
    inner join stages on tasks.label_kdigo is not null
),

-- The reference value of the field with the task's name, in the case's latest annotated report.
from_reports as (
    select
        tasks.task,
        reports.case_id,
        first(
            {{ notemart.as_label('true_values.value_text', 'tasks') }}
            order by reports.written_at desc, reports.note_id desc
        ) as label
    from tasks
    inner join true_values on tasks.label_reference and tasks.task = true_values.field
    -- A report has a row for each slice of its case, and the slice `all` holds it once.
    inner join reports on true_values.note_id = reports.note_id and reports.slice = 'all'
    group by all
),

from_rules as (
    select
        tasks.task,
        cases.case_id,
        if(matches.case_id is null, '0', '1') as label
    from tasks
    inner join cases on tasks.label_rule is not null
    left join matches
        on tasks.label_rule = matches.rule and cases.case_id = matches.case_id and tasks.label_timeframe = matches.timeframe
    anti join unanswered
        on
            tasks.label_rule = unanswered.rule and cases.case_id = unanswered.case_id
            and tasks.label_timeframe = unanswered.timeframe
    -- If the data that the rule needs is missing, the task gets no labels, not a 0 for every case.
    anti join gaps on tasks.task = gaps.task and gaps.part = 'label rule of'
)

select * from from_kdigo
where label is not null
union all
select * from from_reports
where label is not null
union all
select * from from_rules
