select
    clustering,
    expert_grouping,
    llm,
    partition_1,
    partition_2,
    account,
    reason
from {{ ref('notemart__llm_accounts') }}
