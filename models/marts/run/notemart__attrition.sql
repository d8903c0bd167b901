with case_reasons as not materialized (select * from {{ ref('notemart__case_reasons') }}),

case_notes as (select * from {{ ref('notemart__case_notes') }}),

case_codes as (select * from {{ ref('notemart__case_codes') }}),

case_measurements as (select * from {{ ref('notemart__case_measurements') }}),

kdigo_screened as (select * from {{ ref('notemart__kdigo_screened') }}),

kdigo_sizes as not materialized (select * from {{ ref('notemart__kdigo_sizes') }}),

labels as (select * from {{ ref('notemart__labels') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

label_corrections as (select * from {{ ref('notemart__label_corrections') }}),

cases as (select * from {{ ref('notemart__cases') }}),

document_parts as (select * from {{ ref('notemart__document_parts') }}),

notes_not_english as (select * from {{ ref('notemart__notes_not_english') }}),

value_needs as (select * from {{ ref('notemart__study_value_needs') }}),

values_left_out as (select * from {{ ref('notemart__values_left_out') }}),

left_out as (
    select
        task,
        'case' as unit,
        null as field,
        reason
    from case_reasons

    {% for unit in ['note', 'code', 'measurement'] %}
        union all
        select
            null as task,
            '{{ unit }}' as unit,
            null as field,
            'belongs to no case' as reason
        from case_{{ unit }}s
        where case_id is null
    {% endfor %}

    union all
    select
        null as task,
        'measurement' as unit,
        null as field,
        left_out as reason
    from kdigo_screened
    -- What KDIGO has no use for is not left out if a model reads it.
    where
        name in ('creatinine', 'urine_output', 'dialysis')
        or not exists (
            select 1 from value_needs
            where value_needs.source = 'measurements' and coalesce(value_needs.name_key = kdigo_screened.name, true)
        )

    {% for size, name in [('height', 'height_cm'), ('weight', 'weight_kg')] %}
        union all
        select
            null as task,
            'measurement' as unit,
            null as field,
            'an impossible {{ name }}' as reason
        from kdigo_sizes
        where has_impossible_{{ size }}
    {% endfor %}

    union all
    select
        null as task,
        'label' as unit,
        null as field,
        'its task is not in the study' as reason
    from labels
    where task not in (select tasks.task from tasks)

    union all
    select
        null as task,
        'verdict' as unit,
        null as field,
        if(case_id is null, 'held back: its case is not known by its text', 'belongs to no case') as reason
    from label_corrections
    where case_id is null or case_id not in (select cases.case_id from cases)

    union all
    select
        null as task,
        'note' as unit,
        null as field,
        'not in English, so rules did not read it' as reason
    from notes_not_english

    union all
    select
        null as task,
        unit,
        field,
        left_out as reason
    from document_parts
    where timeframe != 'outcome'
    -- A blank note is blank in every timeframe, and is counted once. A reason that depends on the moment names it.
    qualify timeframe = min(timeframe) over (partition by field, left_out)
)

select
    task,
    unit,
    field,
    reason,
    count(*) as n
from left_out
where reason is not null
group by all

union all

select
    null as task,
    unit,
    field,
    reason,
    n
from values_left_out
