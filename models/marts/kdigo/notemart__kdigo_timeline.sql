with moments as (
    select
        case_id,
        measured_at,
        max(stage) filter (where criterion = 'creatinine') as creatinine_stage,
        max(stage) filter (where criterion = 'urine') as urine_stage,
        bool_or(criterion = 'dialysis') as is_on_dialysis,
        max(stage) as stage
    from {{ ref('notemart__kdigo_findings') }}
    group by all
)

select
    *,
    max(stage) over (partition by case_id order by measured_at) as peak_stage
from moments
