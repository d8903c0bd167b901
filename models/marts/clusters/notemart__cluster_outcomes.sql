with associations as (select * from {{ ref('notemart__cluster_associations') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

designs as (select * from {{ ref('notemart__task_designs') }})

select
    associations.clustering,
    associations.cluster,
    associations.task,
    {{ notemart.published('kendall_tau') }} as kendall_tau,
    {{ notemart.published_p('p_value') }} as p_value,
    {{ notemart.published_p('p_adjusted') }} as p_adjusted,
    {{ notemart.published('odds_ratio') }} as odds_ratio,
    {{ notemart.published('odds_ratio_ci_low') }} as odds_ratio_ci_low,
    {{ notemart.published('odds_ratio_ci_high') }} as odds_ratio_ci_high,
    {{ notemart.published('mean_inside') }} as mean_inside,
    {{ notemart.published('mean_outside') }} as mean_outside,
    associations.members,
    associations.n,
    case
        when associations.kendall_tau is null then 'the label or the membership is the same for every case'
        when associations.p_value is null then 'too few patients for a p-value'
        when tasks.kind = 'binary' and associations.odds_ratio is null
            then 'no odds ratio: a cell of the two-by-two table is empty'
    end as reason,
    {{ notemart.published('effective_n') }} as effective_n,
    -- These figures use no weights.
    if(designs.design = 'none', designs.slice, 'labelled') as slice
from associations
inner join tasks on associations.task = tasks.task
inner join designs on associations.task = designs.task
