with predictions as (select * from {{ ref('notemart__predictions') }}),

frozen_predictions as (select * from {{ ref('notemart__frozen_predictions') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

-- Net benefit turns on the prevalence, so it means nothing for labelled cases that stand for no population.
population_tasks as (
    select task from designs
    where slice = 'all'
),

cases as ({{ notemart.curve_cases('predictions', 'frozen_predictions') }}),

bins as (
    select
        task,
        model,
        is_frozen,
        class,
        floor(round(score * 100, 8)) as percent,
        {{ notemart.total('label = class', 'weight') }} as events,
        {{ notemart.total('label != class', 'weight') }} as non_events
    from cases
    where score_kind in ('probability', 'rule') and task in (select population_tasks.task from population_tasks)
    group by all
),

weighed as (
    select
        bins.*,
        thresholds.percent / 100 as threshold,
        bins.percent >= thresholds.percent as is_treated,
        -- Kept in decimals until the last division, so that the sums are exact.
        100 - thresholds.percent as scale,
        bins.events * (100 - thresholds.percent) - bins.non_events * thresholds.percent as benefit
    from bins
    cross join range(1, 100) as thresholds (percent)
)

select
    task,
    model,
    class,
    threshold,
    {{ notemart.published('sum(if(is_treated, benefit, 0)) / sum(scale * (events + non_events))') }} as net_benefit,
    {{ notemart.published('sum(benefit) / sum(scale * (events + non_events))') }} as treat_all,
    is_frozen
from weighed
group by task, model, is_frozen, class, threshold
