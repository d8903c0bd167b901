-- A model's reports follow real examples, and could echo them. They stay in the warehouse.
select
    lessons.report,
    lessons.method,
    lessons.number,
    true as is_synthetic,
    if(methods.is_template, lessons.text, null) as text,
    lessons.answer,
    lessons.dropped_because
from {{ ref('notemart__lessons') }} as lessons
inner join {{ ref('notemart__study_methods') }} as methods on lessons.method = methods.method
