select
    clustering,
    run,
    cluster,
    'terms' as labeller,
    label as short_label,
    coalesce(typical_phrases, top_terms, label) as long_label,
    null as reason
from {{ ref('notemart__cluster_wording') }}
union all
select
    clustering,
    run,
    cluster,
    labeller,
    short_label,
    long_label,
    reason
from {{ ref('notemart__llm_labels') }}
