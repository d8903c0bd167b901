select
    check_name,
    task,
    subject,
    severity,
    threshold,
    expectation,
    success,
    {{ notemart.published('observed') }} as observed
from {{ ref('notemart__validations') }}
