-- Each check has a file in macros/checks/inputs.
with failures as (
    {{ notemart.union_of([
        notemart.check_has_cases(),
        notemart.check_has_index_at(),
        notemart.check_unique_ids(),
        notemart.check_labels_have_cases(),
        notemart.check_references_have_notes(),
        notemart.check_ids_written_alike(),
        notemart.check_rows_have_cases(),
        notemart.check_one_patient_a_case(),
        notemart.check_one_clock(),
        notemart.check_offsets_have_origins(),
        notemart.check_known_units(),
        notemart.check_plausible_units(),
        notemart.check_valid_references(),
    ]) }}
)

select
    check_name,
    'error' as severity,
    subject,
    n,
    message
from failures
