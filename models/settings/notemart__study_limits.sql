select unnest(limits, max_depth := 2) from {{ ref('notemart__study') }}
