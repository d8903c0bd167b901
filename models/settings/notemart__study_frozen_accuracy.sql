select unnest(frozen_accuracy, max_depth := 2) from {{ ref('notemart__study') }}
