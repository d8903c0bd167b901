-- A verdict stands over the given value, also where its reviewer was unsure.
with scored_values as (select * from {{ ref('notemart__scored_values') }}),

verdict_values as (select * from {{ ref('notemart__verdict_values') }})

select scored_values.*
from scored_values
anti join verdict_values
    on
        scored_values.note_id = verdict_values.note_id
        and scored_values.report = verdict_values.report
        and scored_values.field = verdict_values.field
        and scored_values.source = 'given'
        and verdict_values.answer != 'outdated'
