select unnest(cohorts, max_depth := 2) from {{ ref('notemart__study') }}
