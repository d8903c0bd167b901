with extractions as (select * from {{ ref('notemart__extractions') }}),

fields as (select * from {{ ref('notemart__study_report_fields') }})

select
    extractions.note_id,
    extractions.field,
    extractions.method,
    extractions.value_number,
    extractions.value_text,
    nullif(fields.unit, '') as unit,
    extractions.status,
    extractions.span_start,
    extractions.span_end,
    extractions.evidence,
    extractions.range_low,
    extractions.range_high,
    extractions.section,
    extractions.report,
    if(extractions.status in ('stated', 'default'), extractions.probability, null) as confidence,
    extractions.given_by
from extractions
inner join fields on extractions.report = fields.report and extractions.field = fields.field
where extractions.status is not null
