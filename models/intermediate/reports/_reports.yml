models:
  - name: notemart__report_notes
    description: One row per note and kind of report that it is.
  - name: notemart__report_cases
    description: One row per report, case that it belongs to, and slice of that case.
  - name: notemart__given_values
    description: One row per report that reference_values lists, and field that is scored.
  - name: notemart__scored_values
    description: One row per scored report, field and source, which is `given`, `random_sample` or `picked`.
  - name: notemart__true_values
    description: One row per report and field whose value is known, from a verdict or else from reference_values.
  - name: notemart__report_patients
    description: One row per report, with its patient. A report that has none stands for one.
  - name: notemart__teaching_values
    description: One row per valid true value, with its patient, for the methods that learn from them.
  - name: notemart__value_judgements
    description: One row per scored value and method, with the outcome.
  - name: notemart__sliced_judgements
    description: The judgements with their patient, once for each slice, under their own field and under `all`.
  - name: notemart__patient_judgements
    description: One row per field, method, slice and patient, with the counts behind recall and precision.
  - name: notemart__preferred_values
    description: One row per report and field, from the first method that has a value.
  - name: notemart__case_extractions
    description: One row per case, method and field that is a task, from the case's latest report unless it is unread there.
