select unnest(frozen_bins, max_depth := 2) from {{ ref('notemart__study') }}
