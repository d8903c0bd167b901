with predictions as (select * from {{ ref('notemart__predictions') }}),

frozen_predictions as (select * from {{ ref('notemart__frozen_predictions') }}),

cases as ({{ notemart.curve_cases('predictions', 'frozen_predictions') }}),

binned as (
    select
        *,
        -- Tenths of the labelled cases, so that each rests on as many, with tied scores kept in one bin.
        ceil(round(cume_dist() over by_score * 10, 9))::integer as bin
    from cases
    where score_kind = 'probability'
    window by_score as (partition by task, model, is_frozen, class order by score)
)

select
    task,
    model,
    class,
    bin,
    {{ notemart.published(notemart.mean('score', 'weight')) }} as mean_score,
    {{ notemart.published(notemart.share('label = class', 'true', 'weight')) }} as event_rate,
    count(*) as n,
    is_frozen,
    count(*) filter (where label = class) as events,
    {{ notemart.published_cases(notemart.total('true', 'weight')) }} as cases,
    {{ notemart.slice_of('binned') }}
from binned
group by task, model, is_frozen, class, bin
