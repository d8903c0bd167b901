select unnest(rules, max_depth := 2) from {{ ref('notemart__study') }}
