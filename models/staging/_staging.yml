models:
  - name: notemart__listed_cases
    description: One row per unit of analysis. Without a cases input, the notes imply them.
  - name: notemart__unidentified_texts
    config: {meta: {needs: [study_tasks, read_labels, read_label_corrections]}}
    description: One row per case that can have a label and has no patient id, with all its notes.
  - name: notemart__cases
    description: The listed cases. Those without a patient id share a stand-in where their texts are near copies.
  - name: notemart__case_attributes
    description: One row per case and filled column, as text. BMI is added from height and weight.
  - name: notemart__patient_claims
    description: One row per case, patient and file, where a note, code or measurement names both.
  - name: notemart__notes
    description: One row per text, exactly as it was given.
  - name: notemart__codes
    description: One row per code.
  - name: notemart__labels
    description: One row per outcome as given, for any task.
  - name: notemart__label_corrections
    description: One row per reviewer's verdict.
  - name: notemart__measurements
    description: >-
      One row per reading. `bound` is `<` or `>` for a result beyond the assay's range. `not_a_number` says what kind
      of text stood in place of a value.
  - name: notemart__reference_values
    description: One row per true field of a report.
  - name: notemart__note_codes
    config: {meta: {needs: [study_coded_notes]}}
    description: One row per code in a note that is a list of codes and descriptions.
