select
    found.note_id,
    found.field,
    found.method,
    found.value_number,
    found.value_text,
    nullif(fields.unit, '') as unit,
    found.status,
    found.span_start,
    found.span_end,
    found.evidence,
    found.range_low,
    found.range_high,
    found.section,
    found.report
from {{ ref('notemart__extractions') }} as found
inner join
    {{ ref('notemart__study_report_fields') }} as fields
    on found.report = fields.report and found.field = fields.field
where found.status is not null
