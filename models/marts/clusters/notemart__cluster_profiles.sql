with sizes as (
    select
        clustering,
        cluster,
        count(*) as size,
        {{ notemart.published(notemart.steady('avg', 'similarity')) }} as mean_similarity,
        max(map_x) as map_x,
        max(map_y) as map_y
    from {{ ref('notemart__cluster_runs') }}
    where run = 1
    group by all
)

select
    sizes.clustering,
    sizes.cluster,
    wording.label,
    sizes.size,
    sizes.mean_similarity,
    wording.top_terms,
    wording.typical_phrases,
    sizes.map_x,
    sizes.map_y
from sizes
inner join {{ ref('notemart__cluster_wording') }} as wording
    on sizes.clustering = wording.clustering and sizes.cluster = wording.cluster and wording.run = 1
