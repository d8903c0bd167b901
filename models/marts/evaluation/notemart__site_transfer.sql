with retrained_predictions as not materialized (select * from {{ ref('notemart__retrained_predictions') }}),

transfers as (
    select * from retrained_predictions
    where trained_on is not null
),

metrics as (
    {{ notemart.metrics(
        'transfers', ['task', 'model', 'trained_on', 'tested_on'], notemart.study_min_events(), weight='weight'
    ) }}
)

select
    task,
    model,
    trained_on,
    tested_on,
    class,
    metric,
    value,
    n,
    events,
    reason,
    {{ notemart.slice_of('metrics') }}
from metrics
