{{ config(materialized='view') }}

-- A picked report is no random one, and its reviewer saw what the methods said. So its given values go on judging them.
with given_values as (select * from {{ ref('notemart__given_values') }}),

verdict_values as (select * from {{ ref('notemart__verdict_values') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }}),

sampled as (
    select * from verdict_values
    where source = 'random_sample' and answer != 'outdated'
)

select
    given_values.note_id,
    given_values.report,
    given_values.field,
    given_values.is_number,
    given_values.value_text,
    given_values.value_number,
    given_values.is_valid,
    'given' as source
from given_values
anti join sampled using (note_id, report, field)
union all
select
    verdict_values.note_id,
    verdict_values.report,
    verdict_values.field,
    fields.is_number,
    verdict_values.value_text,
    verdict_values.value_number,
    true as is_valid,
    verdict_values.source
from verdict_values
inner join fields using (report, field)
where verdict_values.answer = 'sure'
