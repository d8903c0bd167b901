-- Each check has a file in macros/checks/tasks.
with failures as (
    {{ notemart.union_of([
        notemart.check_data_for_models(),
        notemart.check_known_attributes(),
        notemart.check_no_text_after_index(),
        notemart.check_temporal_split(),
        notemart.check_within_limits(),
        notemart.check_bounded_stays(),
        notemart.check_timed_outcomes(),
        notemart.check_cases_at_risk(),
        notemart.check_case_order(),
    ]) }}
)

select
    check_name,
    'error' as severity,
    subject,
    n,
    message
from failures
