-- A model's reports follow real examples, and could echo them. They stay in the warehouse.
select report, method, number, true as is_synthetic, if(is_template, text, null) as text, answer, dropped_because
from {{ ref('notemart__lessons') }}
inner join {{ ref('notemart__study_methods') }} using (method)
