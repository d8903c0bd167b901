with labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

pools as (select * from {{ ref('notemart__pooled_sites') }}),

sites as (
    select distinct
        labels.task,
        attributes.value as site
    from labels
    inner join attributes on labels.case_id = attributes.case_id and attributes.name = 'site'
)

select
    sites.task,
    sites.site,
    coalesce(pools.pool, sites.site) as pool,
    count(*) over (partition by sites.task, coalesce(pools.pool, sites.site)) as sites
from sites
left join pools on sites.task = pools.task and sites.site = pools.site
