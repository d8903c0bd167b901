select unnest(report_fields, max_depth := 2) from {{ ref('notemart__study') }}
