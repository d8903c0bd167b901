with findings as (select * from {{ ref('notemart__kdigo_findings') }}),

cases as (select * from {{ ref('notemart__kdigo_cases') }}),

settings as (select * from {{ ref('notemart__study_kdigo') }}),

moments as (
    select
        findings.case_id,
        {{ notemart.to_local('findings.measured_at', 'settings') }} as measured_at,
        {{ notemart.hours_between('cases.index_at', 'findings.measured_at') }} as after_hours,
        max(findings.stage) filter (where findings.criterion = 'creatinine') as creatinine_stage,
        max(findings.stage) filter (where findings.criterion = 'urine') as urine_stage,
        bool_or(findings.criterion = 'dialysis') as is_on_dialysis,
        max(findings.stage) as stage
    from findings
    inner join cases on findings.case_id = cases.case_id
    cross join settings
    group by all
)

select
    *,
    max(stage) over (partition by case_id order by after_hours, measured_at) as peak_stage
from moments
