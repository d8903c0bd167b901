with sizes as (
    select
        clustering,
        cluster,
        count(*) as size,
        {{ notemart.published(notemart.steady('avg', 'similarity')) }} as mean_similarity
    from {{ ref('notemart__cluster_members') }}
    group by all
)

select
    sizes.clustering,
    sizes.cluster,
    wording.label,
    sizes.size,
    sizes.mean_similarity,
    wording.top_terms,
    wording.typical_phrases
from sizes
inner join {{ ref('notemart__cluster_wording') }} as wording
    on sizes.clustering = wording.clustering and sizes.cluster = wording.cluster and wording.run = 1
