select unnest(value_needs, max_depth := 2) from {{ ref('notemart__study') }}
