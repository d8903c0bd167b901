with kidneys as (
    {% for side in ['left', 'right'] %}
    select
        note_id,
        '{{ side }}' as side,
        {{ side }}_pelvis_diameter as diameter,
        {{ side }}_central_calyceal_dilation as central,
        {{ side }}_peripheral_calyceal_dilation as peripheral,
        {{ side }}_ureter_abnormal as ureter,
        [{{ side }}_parenchymal_thickness_abnormal, {{ side }}_parenchymal_appearance_abnormal, bladder_abnormal] as gravest
    from {{ ref('notemart__renal_reports') }}
    {{ 'union all' if loop.first }}
    {% endfor %}
),

-- The worst finding decides. Whatever is unknown is read both as normal and as abnormal.
graded as (
    select
        note_id,
        side,
        central = 'absent' as is_absent,
        {% for name, counts, size in [('least', "{} = 'yes'", 'coalesce(diameter, 0)'), ('most', "{} is distinct from 'no'", 'coalesce(diameter, 15)')] %}
        case
            when {{ size }} >= 15 or {{ counts.format('peripheral') }} or {{ counts.format('ureter') }} then 2
            when {{ size }} >= 10 or {{ counts.format('central') }} then 1
            else 0
        end as {{ name }}_dilation,
        if({{ name }}_dilation > 0 and len(list_filter(gravest, lambda one: {{ counts.format('one') }})) > 0, 3, {{ name }}_dilation)
            as {{ name }}_grade{{ ',' if loop.first }}
        {% endfor %}
    from kidneys
),

with_reports as (
    select
        note_id,
        coalesce(side, 'report') as side,
        max(least_grade) filter (where is_absent is not true) as least_grade,
        max(most_grade) filter (where is_absent is not true) as most_grade
    from graded
    group by grouping sets ((note_id, side), (note_id))
)

select
    note_id,
    side,
    ['normal', 'P1', 'P2', 'P3'][least_grade + 1] as grade,
    least_grade < most_grade as is_lower_bound,
    if(least_grade is null, 'the kidney is absent or multicystic', null) as reason
from with_reports
