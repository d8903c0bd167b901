select
    tuning,
    task,
    probe,
    before,
    after
from {{ ref('notemart__probe_answers') }}
