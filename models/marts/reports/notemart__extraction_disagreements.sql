with found as (
    select
        note_id,
        field,
        method,
        report,
        status,
        evidence,
        coalesce(value_text, value_number::varchar) as value
    from {{ ref('notemart__extracted_values') }}
),

asked as (
    select distinct
        note_id,
        field
    from found
),

every_method as (
    select
        asked.note_id,
        asked.field,
        methods.method,
        found.value,
        found.status,
        found.evidence
    from asked
    cross join {{ ref('notemart__study_methods') }} as methods
    left join found on asked.note_id = found.note_id and asked.field = found.field and methods.method = found.method
    where methods.is_main
    window in_field as (partition by asked.note_id, asked.field)
    qualify
        count(distinct coalesce(found.value, '')) over in_field > 1
        or bool_or(found.status in ('conflict', 'implausible')) over in_field
),

counted as (
    select
        *,
        count(distinct value) over (partition by note_id, field) as differing_values
    from every_method
)

select
    *,
    dense_rank() over (order by differing_values desc, note_id asc, field asc) as rank
from counted
