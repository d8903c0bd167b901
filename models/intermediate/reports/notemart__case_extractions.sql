with extracted as (select * from {{ ref('notemart__extracted_values') }}),

notes as (select * from {{ ref('notemart__report_cases') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

latest as (
    select
        notes.case_id,
        extracted.method,
        extracted.field,
        extracted.value_text,
        extracted.status
    from extracted
    inner join notes on extracted.note_id = notes.note_id and notes.slice = 'all'
    where extracted.field in (select tasks.task from tasks)
    qualify row_number() over (
        partition by notes.case_id, extracted.method, extracted.field
        order by notes.written_at desc, notes.note_id desc
    ) = 1
)

select
    case_id,
    method,
    field,
    value_text as value
from latest
-- Such a case gets no score, since a null value would be scored as the first class.
where status != 'unread'
