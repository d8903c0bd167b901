select unnest(coded_notes, max_depth := 2) from {{ ref('notemart__study') }}
