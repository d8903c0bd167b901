with sizes as (
    select
        {% for name in ['age_years', 'height_cm', 'weight_kg'] %}
            max(try_cast(value as decimal(9, 4))) filter (where name = '{{ name }}') as {{ name }},
        {% endfor %}
        case_id
    from {{ ref('notemart__case_attributes') }}
    group by all
),

excluded as (
    select
        matches.case_id,
        min(matches.rule) as rule
    from {{ ref('notemart__rule_matches') }} as matches
    inner join {{ ref('notemart__study_kdigo') }} as settings on list_contains(settings.excluded_by, matches.rule)
    where matches.purpose = 'phenotype'
    group by all
)

select
    cases.case_id,
    cases.index_at,
    settings.baseline_rule,
    settings.baseline_days,
    sizes.age_years,
    if(sizes.height_cm > 0, sizes.height_cm, null) as height_cm,
    if(sizes.weight_kg > 0, sizes.weight_kg, null) as weight_kg,
    {% for name in ['creatinine', 'urine'] %}
        case
            when settings.{{ name }}_hours is null and settings.baseline_rule = 'rolling' then timestamp '1000-01-01'
            else cases.index_at
        end as {{ name }}_opens_at,
        coalesce(cases.index_at + to_hours(settings.{{ name }}_hours), timestamp '9999-01-01') as {{ name }}_closes_at,
    {% endfor %}
    excluded.rule as excluded_by
from {{ ref('notemart__cases') }} as cases
cross join {{ ref('notemart__study_kdigo') }} as settings
left join sizes on cases.case_id = sizes.case_id
left join excluded on cases.case_id = excluded.case_id
