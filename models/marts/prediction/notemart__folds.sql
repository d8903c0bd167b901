select
    repeat,
    fold,
    case_id,
    patient_id
from {{ ref('notemart__fold_assignments') }}
