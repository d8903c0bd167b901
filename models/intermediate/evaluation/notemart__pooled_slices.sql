{{ config(materialized='view') }}

with labels as (select * from {{ ref('notemart__task_labels') }}),

slices as (select * from {{ ref('notemart__case_slices') }}),

pools as (select * from {{ ref('notemart__pooled_sites') }})

select
    labels.*,
    coalesce('site=' || pools.pool, slices.slice) as slice
from labels
inner join slices on labels.case_id = slices.case_id
left join pools on labels.task = pools.task and slices.slice = 'site=' || pools.site
