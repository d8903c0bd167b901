select unnest(accepted, max_depth := 2) from {{ ref('notemart__study') }}
