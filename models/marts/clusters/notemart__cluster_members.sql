select
    clustering,
    case_id,
    cluster,
    similarity
from {{ ref('notemart__cluster_runs') }}
where run = 1
