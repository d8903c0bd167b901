with verdicts as (select * from {{ ref('notemart__verdicts') }}),

labels as (select * from {{ ref('notemart__task_labels') }}),

doubts as (select * from {{ ref('notemart__label_doubts') }}),

reviewed as (
    select
        verdicts.task,
        verdicts.round,
        verdicts.verdict,
        coalesce(
            lag(verdicts.verdict) over (partition by verdicts.task, verdicts.case_id order by verdicts.round),
            labels.label,
            labels.uncorrected_label
        ) as label,
        -- A verdict that came without the model's suggestion is held against today's out-of-fold one.
        coalesce(verdicts.suggested, doubts.suggested) as suggested
    from verdicts
    inner join labels on verdicts.task = labels.task and verdicts.case_id = labels.case_id
    left join doubts on verdicts.task = doubts.task and verdicts.case_id = doubts.case_id
    where verdicts.verdict is not null
)

select
    task,
    round,
    case
        when verdict != label and verdict != suggested then 'both'
        when verdict != label then 'label'
        when verdict != suggested then 'model'
        else 'neither'
    end as who_was_wrong,
    count(*) as n
from reviewed
group by all
