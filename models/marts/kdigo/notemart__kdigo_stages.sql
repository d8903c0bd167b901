-- Each case's peak KDIGO stage of acute kidney injury, by creatinine, urine output or dialysis, or why it has none.
with kdigo_findings as (select * from {{ ref('notemart__kdigo_findings') }}),

kdigo_creatinine as (select * from {{ ref('notemart__kdigo_creatinine') }}),

kdigo_urine as (select * from {{ ref('notemart__kdigo_urine') }}),

cases as (select * from {{ ref('notemart__kdigo_cases') }}),

settings as (select * from {{ ref('notemart__study_kdigo') }}),

-- Cases whose urine stage depends on whether identical rows are duplicates or separate volumes.
doubts as (select * from {{ ref('notemart__kdigo_urine_doubts') }}),

peaks as (
    select
        case_id,
        max(stage) as stage,
        -- Both come from the earliest finding at the peak stage.
        first(reason order by stage desc nulls last, measured_at asc, criterion asc) as reason,
        first(if(stage > 0, measured_at, null) order by stage desc nulls last, measured_at asc) as reached_at,
        max(stage) filter (where criterion = 'creatinine') as creatinine_stage,
        max(stage) filter (where criterion = 'urine') as urine_stage,
        bool_or(criterion = 'creatinine') as has_creatinine,
        bool_or(criterion = 'urine') as has_urine,
        max(measured_at) filter (where criterion = 'urine') - min(measured_at) filter (where criterion = 'urine')
            as urine_span
    from kdigo_findings
    group by all
),

ratios as (
    select
        case_id,
        max(ratio) as ratio
    from kdigo_creatinine
    group by all
),

-- Hours of urine output under 0.5 and 0.3 mL/kg/h. An hour is 3,600,000 ms.
oliguria as (
    select
        case_id,
        sum(counted_ms * is_under_0_5::integer) / 3600000 as hours_under_0_5,
        sum(counted_ms * is_under_0_3::integer) / 3600000 as hours_under_0_3
    from kdigo_urine
    group by all
    -- Where urine could not be staged, the hours are unknown and not 0.
    having count(stage) > 0
)

select
    cases.case_id,
    if(doubts.case_id is null, peaks.stage, null) as stage,
    case
        when cases.excluded_because is not null then cases.excluded_because
        when doubts.case_id is not null
            then format(
                'not assessable: identical urine rows give stage {} if they are duplicates, and {} if they are '
                || 'separate volumes. Give each a source, or set identical_urine_rows',
                doubts.stage_if_once, doubts.stage_if_each
            )
        when peaks.stage is not null then peaks.reason
        when coalesce(cases.creatinine_opens_at, cases.urine_opens_at) is null then 'not assessable: no index_at'
        else format(
            'not assessable: {}; {}',
            if(peaks.has_creatinine, 'no baseline creatinine', 'no creatinine in the window'),
            case
                when peaks.has_urine is not true then 'no urine in the window'
                when cases.has_impossible_weight then 'an impossible weight_kg'
                when cases.weight_kg is null then 'no weight_kg'
                when peaks.urine_span > interval 6 hours then 'urine readings too far apart, and not regular'
                else 'under 6 h of urine readings'
            end
        )
    end as reason,
    if(doubts.case_id is null, {{ notemart.to_local('peaks.reached_at', 'settings') }}, null) as reached_at,
    if(doubts.case_id is null, {{ notemart.hours_between('cases.index_at', 'peaks.reached_at') }}, null)
        as reached_after_hours,
    peaks.creatinine_stage,
    peaks.urine_stage,
    ratios.ratio as creatinine_ratio,
    {{ notemart.published('oliguria.hours_under_0_5') }} as hours_under_0_5,
    {{ notemart.published('oliguria.hours_under_0_3') }} as hours_under_0_3,
    settings.baseline_rule,
    settings.baseline_days,
    settings.creatinine_hours,
    settings.urine_hours
from cases
cross join settings
left join peaks on cases.case_id = peaks.case_id
-- Counting identical rows once gives less urine, and so the higher stage. If creatinine or dialysis gives a stage
-- at least that high, the doubt cannot change the peak and is ignored.
left join doubts on cases.case_id = doubts.case_id and doubts.stage_if_once > coalesce(peaks.stage, 0)
left join ratios on cases.case_id = ratios.case_id
left join oliguria on cases.case_id = oliguria.case_id
