models:
  - name: notemart__input_failures
    description: One row per fault in the keys and clocks of the inputs.
    data_tests:
      - notemart.passes_check: {name: notemart__has_cases, arguments: {check: has_cases}}
      - notemart.passes_check: {name: notemart__unique_ids, arguments: {check: unique_ids}}
      - notemart.passes_check: {name: notemart__known_cases, arguments: {check: known_cases}}
      - notemart.passes_check: {name: notemart__one_patient_a_case, arguments: {check: one_patient_a_case}}
      - notemart.passes_check: {name: notemart__one_clock, arguments: {check: one_clock}}
      - notemart.passes_check: {name: notemart__known_units, arguments: {check: known_units}}

  - name: notemart__checked_inputs
    description: The study's row. Building it fails while an input check has an error.

  - name: notemart__task_failures
    description: One row per fault in what the tasks would learn from.
    data_tests:
      - notemart.passes_check: {name: notemart__labels_in_classes, arguments: {check: labels_in_classes}}
      - notemart.passes_check: {name: notemart__data_for_models, arguments: {check: data_for_models}}
      - notemart.passes_check: {name: notemart__no_text_after_index, arguments: {check: no_text_after_index}}

  - name: notemart__checked_study
    description: The study's row. Building it fails while an input or task check has an error.

  - name: notemart__mart_failures
    description: One row per fault in the marts.
    data_tests:
      - notemart.passes_check: {name: notemart__no_patient_in_two_folds, arguments: {check: no_patient_in_two_folds}}
      - notemart.passes_check: {name: notemart__unique_grain, arguments: {check: unique_grain}}
      - notemart.passes_check: {name: notemart__relationships, arguments: {check: relationships}}
      - notemart.passes_check: {name: notemart__no_nan, arguments: {check: no_nan}}

  - name: notemart__mart_catalog
    description: One row per published mart and column, with its description.
