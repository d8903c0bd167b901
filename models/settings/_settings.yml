models:
  - name: notemart__study_tasks
    description: One row per task in the study.
  - name: notemart__study_populations
    description: One row per task and attribute that narrows its population.
  - name: notemart__study_fields
    description: One row per text field and timeframe that the study reads.
  - name: notemart__study_models
    description: One row per task and model.
  - name: notemart__study_coded_notes
    description: One row per note type whose text is a list of codes.
  - name: notemart__study_needs
    description: One row per part of the study and thing that it cannot run without.
  - name: notemart__study_value_needs
    description: One row per model, task, window and measurement or field that it reads. A null name is every name.
  - name: notemart__study_rules
    description: One row per rule, with the code sets that it names.
  - name: notemart__study_cohorts
    description: One row per cohort, with the rule or model that defines it.
  - name: notemart__study_kdigo
    description: One row with the KDIGO settings, or none if the study does not stage.
  - name: notemart__study_limits
    description: One row per task, label check and severity, with its threshold.
  - name: notemart__study_accepted
    description: One row per accepted exception to a label check.
  - name: notemart__study_report_fields
    description: One row per kind of report and field.
  - name: notemart__study_methods
    description: One row per extraction method, counting each training size of a student.
  - name: notemart__study_frozen_accuracy
    description: One row per frozen model and metric, as measured when it was frozen.
  - name: notemart__study_exclusions
    description: One row per task, or KDIGO staging, and rule that excludes cases from it.
  - name: notemart__study_frozen_engines
    description: One row per frozen model and kind of rule that has changed since it was frozen.
