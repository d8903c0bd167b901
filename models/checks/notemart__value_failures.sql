-- Each check has a file in macros/checks/values. They follow extraction, so only the last gate can read them.
with failures as (
    {{ notemart.union_of([
        notemart.check_extracts_its_label(),
        notemart.check_values_extracted(),
    ]) }}
)

select
    check_name,
    'error' as severity,
    subject,
    n,
    message
from failures
