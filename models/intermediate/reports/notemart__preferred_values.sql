-- A later method's value stands only where earlier ones read none. It never settles a conflict, and a default never
-- stands for words that any method left unread. The members of a merged method that comes first are not in `methods`.
with extracted as (select * from {{ ref('notemart__extracted_values') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }}),

methods as (select * from {{ ref('notemart__study_methods') }})

select extracted.*
from extracted
inner join fields on extracted.field = fields.field and extracted.report = fields.report
inner join methods on extracted.method = methods.method and methods.is_main
where list_contains(fields.methods, extracted.method)
qualify row_number() over (
    partition by extracted.note_id, extracted.field
    order by extracted.status = 'default', extracted.status = 'unread', list_position(fields.methods, extracted.method)
) = 1
