models:
  - name: notemart__input_failures
    description: One row per fault in the keys and clocks of the inputs.
    data_tests:
      - notemart.passes_check: {name: notemart__has_cases, arguments: {check: has_cases}}
      - notemart.passes_check: {name: notemart__has_index_at, arguments: {check: has_index_at}}
      - notemart.passes_check: {name: notemart__unique_ids, arguments: {check: unique_ids}}
      - notemart.passes_check: {name: notemart__known_cases, arguments: {check: known_cases}}
      - notemart.passes_check: {name: notemart__one_patient_a_case, arguments: {check: one_patient_a_case}}
      - notemart.passes_check: {name: notemart__one_clock, arguments: {check: one_clock}}
      - notemart.passes_check: {name: notemart__offsets_have_origins, arguments: {check: offsets_have_origins}}
      - notemart.passes_check: {name: notemart__known_units, arguments: {check: known_units}}
      - notemart.passes_check: {name: notemart__valid_references, arguments: {check: valid_references}}

  - name: notemart__checked_inputs
    description: The study's row. Building it fails while an input check has an error.

  - name: notemart__task_failures
    description: One row per fault in what the tasks would learn from.
    data_tests:
      - notemart.passes_check: {name: notemart__data_for_models, arguments: {check: data_for_models}}
      - notemart.passes_check: {name: notemart__no_text_after_index, arguments: {check: no_text_after_index}}
      - notemart.passes_check: {name: notemart__bounded_stays, arguments: {check: bounded_stays}}
      - notemart.passes_check: {name: notemart__window_at_risk, arguments: {check: window_at_risk}}
      - notemart.passes_check: {name: notemart__within_limits, arguments: {check: within_limits}}

  - name: notemart__label_failures
    config: {meta: {needs: [labels_topic]}}
    description: One row per label check, task and severity that has offenders which are not accepted.
    data_tests:
      - notemart.passes_check: {name: notemart__labels_in_classes, arguments: {check: labels_in_classes}}
      - notemart.passes_check:
          {name: notemart__labels_in_classes_warning, arguments: {check: labels_in_classes, level: warn}, config: &warning {severity: warn}}
      - notemart.passes_check: {name: notemart__label_weights, arguments: {check: label_weights}}
      - notemart.passes_check: {name: notemart__missing_rate, arguments: {check: missing_rate}}
      - notemart.passes_check:
          {name: notemart__missing_rate_warning, arguments: {check: missing_rate, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__min_prevalence, arguments: {check: min_prevalence}}
      - notemart.passes_check:
          {name: notemart__min_prevalence_warning, arguments: {check: min_prevalence, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__max_prevalence, arguments: {check: max_prevalence}}
      - notemart.passes_check:
          {name: notemart__max_prevalence_warning, arguments: {check: max_prevalence, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__class_size, arguments: {check: class_size}}
      - notemart.passes_check:
          {name: notemart__class_size_warning, arguments: {check: class_size, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__conflicting_labels, arguments: {check: conflicting_labels}}
      - notemart.passes_check:
          {name: notemart__conflicting_labels_warning, arguments: {check: conflicting_labels, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__conflicting_text, arguments: {check: conflicting_text}}
      - notemart.passes_check:
          {name: notemart__conflicting_text_warning, arguments: {check: conflicting_text, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__agreement, arguments: {check: agreement}}
      - notemart.passes_check:
          {name: notemart__agreement_warning, arguments: {check: agreement, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__drift, arguments: {check: drift}}
      - notemart.passes_check:
          {name: notemart__drift_warning, arguments: {check: drift, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__leaking_covariate, arguments: {check: leaking_covariate}}
      - notemart.passes_check:
          {name: notemart__leaking_covariate_warning, arguments: {check: leaking_covariate, level: warn}, config: *warning}
      - notemart.passes_check: {name: notemart__expectations, arguments: {check: expectations}}
      - notemart.passes_check:
          {name: notemart__expectations_warning, arguments: {check: expectations, level: warn}, config: *warning}

  - name: notemart__checked_study
    description: The study's row. Building it fails while an input, task or label check has an error.

  - name: notemart__value_failures
    config: {meta: {needs: [study_value_needs]}}
    description: One row per fault in the extracted values that a model reads.
    data_tests:
      - notemart.passes_check: {name: notemart__extracts_its_label, arguments: {check: extracts_its_label}}
      - notemart.passes_check: {name: notemart__values_extracted, arguments: {check: values_extracted}}

  - name: notemart__mart_failures
    description: One row per fault in the marts.
    data_tests:
      - notemart.passes_check: {name: notemart__no_patient_in_two_folds, arguments: {check: no_patient_in_two_folds}}
      - notemart.passes_check: {name: notemart__unique_grain, arguments: {check: unique_grain}}
      - notemart.passes_check: {name: notemart__relationships, arguments: {check: relationships}}
      - notemart.passes_check: {name: notemart__no_nan, arguments: {check: no_nan}}

  - name: notemart__mart_catalog
    description: One row per published mart and column, with its description.
