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
    given_values.* exclude (_file),
    'given' as source
from given_values
anti join sampled using (note_id, report, field)
union all by name
select
    verdict_values.* exclude (answer),
    fields.is_number,
    true as is_valid
from verdict_values
inner join fields using (report, field)
where verdict_values.answer = 'sure'
