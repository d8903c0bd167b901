select unnest(methods, max_depth := 2) from {{ ref('notemart__study') }}
