with kdigo_windows as (select * from {{ ref('notemart__kdigo_windows') }}),

cases as (select * from {{ ref('notemart__listed_cases') }}),

settings as (select * from {{ ref('notemart__study_kdigo') }}),

sizes as (select * from {{ ref('notemart__kdigo_sizes') }}),

excluded as (select * from {{ ref('notemart__excluded_cases') }}),

windows as (
    select
        {% for name in ['creatinine', 'urine'] %}
            max(opens_at) filter (where criterion = '{{ name }}') as {{ name }}_opens_at,
            max(closes_at) filter (where criterion = '{{ name }}') as {{ name }}_closes_at,
        {% endfor %}
        bool_or(runs_on) as runs_on,
        case_id
    from kdigo_windows
    group by all
)

select
    windows.*,
    {{ notemart.to_utc('cases.index_at', 'settings.time_zone') }} as index_at,
    settings.baseline_rule,
    settings.baseline_days,
    sizes.age_years < 18 and 12 * sizes.age_years >= settings.egfr_from_months as has_egfr_rule,
    sizes.height_cm,
    sizes.weight_kg,
    sizes.has_impossible_weight,
    excluded.reason as excluded_because
from cases
cross join settings
inner join windows on cases.case_id = windows.case_id
left join sizes on cases.case_id = sizes.case_id
left join excluded on cases.case_id = excluded.case_id and excluded.task is null
