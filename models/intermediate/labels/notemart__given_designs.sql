-- Labels that were sampled elsewhere bring their weights, or their task names the strata that they were drawn in.
with task_cases as not materialized (select * from {{ ref('notemart__task_cases') }}),

given_labels as (select * from {{ ref('notemart__given_labels') }}),

case_strata as (select * from {{ ref('notemart__case_strata') }}),

weights as (
    select
        task,
        case_id,
        min(weight) as weight
    from given_labels
    where weight is not null
    group by all
),

weighted_tasks as (select distinct task from weights),

designed as (
    select
        task_cases.task,
        task_cases.case_id,
        case_strata.stratum as named_stratum,
        if(weighted_tasks.task is null, 'strata', 'weights') as design,
        -- A correction can break a tie, but it cannot add a case to those that were sampled.
        case
            when task_cases.label is null then null
            when design = 'weights' then weights.weight
            when task_cases.labellers is not null or task_cases.given_label is not null then 1
        end as given_weight,
        -- A drawn case whose label the window at risk took away has its like among those that were not drawn.
        task_cases.is_label_withheld,
        given_weight is not null or task_cases.is_label_withheld as was_drawn,
        task_cases.excluded_because is null as is_in_population
    from task_cases
    left join weighted_tasks on task_cases.task = weighted_tasks.task
    left join weights on task_cases.task = weights.task and task_cases.case_id = weights.case_id
    left join case_strata on task_cases.task = case_strata.task and task_cases.case_id = case_strata.case_id
    where (is_in_population or task_cases.is_label_withheld) and (design = 'weights' or named_stratum is not null)
),

-- Strata that are all labelled nearly whole weigh nothing, and cannot tell a population from a file of its sample.
labelled_shares as (
    select
        task,
        avg(was_drawn::integer) as labelled
    from designed
    where design = 'strata'
    group by task, named_stratum
),

idle as (
    select task from labelled_shares
    group by task
    having min(labelled) > 0.9
),

covered as (
    select
        designed.*,
        count(*) over in_stratum as stratum_cases,
        count(*) filter (where designed.was_drawn) over in_stratum as stratum_draws,
        bool_or(designed.is_label_withheld) over in_stratum as has_unknown_size
    from designed
    anti join idle on designed.task = idle.task
    window in_stratum as (partition by designed.task, designed.named_stratum)
    qualify stratum_draws > 0 and designed.is_in_population
),

totals as (
    select
        task,
        count(*) as cases,
        {{ notemart.steady('sum', 'given_weight') }} as total,
        min(given_weight) as lightest,
        count(distinct given_weight) <= least(10, count(given_weight) / 5) as has_few_weights
    from covered
    group by task
)

select
    covered.task,
    covered.case_id,
    covered.design,
    case
        when covered.design = 'strata' then covered.given_weight * covered.stratum_cases / covered.stratum_draws
        -- Weights that are only relative are scaled up, so that each is a number of cases.
        else covered.given_weight * greatest(1, totals.cases / totals.total, 1 / totals.lightest)
    end as weight,
    case
        -- Intervals then take the stratum's size from its weights, since not all of its listed cases count.
        when covered.has_unknown_size and covered.given_weight is null then null
        when covered.named_stratum is not null then covered.named_stratum
        when totals.has_few_weights then 'weight=' || covered.given_weight
    end as stratum,
    if(stratum is null, null, 0.5)::double as prior,  -- Jeffreys'
    if(covered.design = 'weights', round(totals.total * greatest(1, 1 / totals.lightest)), null) as stated_cases
from covered
inner join totals on covered.task = totals.task
