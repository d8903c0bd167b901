with task_models as (select * from {{ ref('notemart__task_models') }}),

data_gaps as (select * from {{ ref('notemart__data_gaps') }})

select
    'model' as part,
    model as name,
    task,
    skip_reason as reason,
    lacks_data,
    awaits_labels
from task_models
where skip_reason is not null
union all
select
    part,
    name,
    task,
    reason,
    true as lacks_data,
    false as awaits_labels
from data_gaps
where part != 'model'
