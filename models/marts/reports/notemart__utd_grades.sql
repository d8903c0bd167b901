with renal_reports as not materialized (select * from {{ ref('notemart__renal_reports') }}),

preferred_values as not materialized (select * from {{ ref('notemart__preferred_values') }}),

unread as (
    select
        note_id,
        list(split_part(field, '_', 1)) as places  -- left, right or bladder
    from preferred_values
    where status = 'unread'
    group by note_id
    union all
    -- A report that was read has a value, or a default, for each finding.
    select
        note_id,
        ['left', 'right', 'bladder'] as places
    from renal_reports
    where note_id not in (select preferred_values.note_id from preferred_values)
),

kidneys as (
    {% for side in ['left', 'right'] %}
        {% if not loop.first %}union all{% endif %}
        select
            note_id,
            '{{ side }}' as side,
            {{ side }}_pelvis_diameter as diameter,
            {{ side }}_central_calyceal_dilation as central,
            {{ side }}_peripheral_calyceal_dilation as peripheral,
            {{ side }}_ureter_abnormal as ureter,
            {{ side }}_parenchymal_thickness_abnormal as thickness,
            {{ side }}_parenchymal_appearance_abnormal as appearance,
            bladder_abnormal as bladder
        from renal_reports
    {% endfor %}
),

-- Whatever is unknown is read once as normal, and once as abnormal.
readings as (
    select
        kidneys.note_id,
        kidneys.side,
        assumptions.is_worst,
        {% for name in ['central', 'peripheral', 'ureter', 'thickness', 'appearance', 'bladder'] %}
            if(kidneys.{{ name }} in ('yes', 'no'), kidneys.{{ name }} = 'yes', assumptions.is_worst) as {{ name }},
        {% endfor %}
        coalesce(kidneys.diameter, if(assumptions.is_worst, 15, 0)) as diameter,
        coalesce(kidneys.central = 'absent', false) as is_absent,
        coalesce(list_has_any(unread.places, [kidneys.side, 'bladder']), false) as has_unread
    from kidneys
    left join unread on kidneys.note_id = unread.note_id
    cross join (values (false), (true)) as assumptions (is_worst)
),

-- The worst finding decides.
graded as (
    select
        note_id,
        is_worst,
        has_unread,
        unnest([side, 'report']) as side,
        case
            when is_absent then null
            when not (diameter >= 10 or central or peripheral or ureter) then 0
            when thickness or appearance or bladder then 3
            when diameter >= 15 or peripheral or ureter then 2
            else 1
        end as grade
    from readings
),

bounds as (
    select
        note_id,
        side,
        max(grade) filter (where not is_worst) as least_grade,
        max(grade) as most_grade,
        -- What was not read is no evidence of a normal kidney.
        least_grade = 0 and bool_or(has_unread and grade > 0) as is_unknown
    from graded
    group by note_id, side
)

select
    note_id,
    side,
    if(is_unknown, null, ['normal', 'P1', 'P2', 'P3'][least_grade + 1]) as grade,
    if(is_unknown, null, least_grade < most_grade) as is_lower_bound,
    case
        when least_grade is null then 'the kidney is absent or multicystic'
        when is_unknown then 'a finding or a diameter is unread'
    end as reason
from bounds
