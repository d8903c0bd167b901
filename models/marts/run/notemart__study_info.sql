select
    study.study,
    study.is_synthetic,
    study.notemart_version,
    study.fold_count,
    study.repeat_count,
    count(*) as cases,
    count(distinct cases.patient_id) as patients
from {{ ref('notemart__study') }} as study
cross join {{ ref('notemart__cases') }} as cases
group by all
