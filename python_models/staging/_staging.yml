models:
  - name: notemart__near_copies
    description: One row per case without a patient id whose text is a near copy, with the first case of its group.
  - name: notemart__read_cases
    description: The cases input, from its files or from the user's own model, mapped and typed.
  - name: notemart__read_notes
    description: The notes input, mapped and typed, with the plain text of those that have markup, and their language.
  - name: notemart__read_codes
    description: The codes input, from its files or from the user's own model, mapped and typed.
  - name: notemart__read_labels
    description: The labels input, from its files or from the user's own model, mapped and typed.
  - name: notemart__read_measurements
    description: The measurements input, from its files or from the user's own model, mapped and typed.
  - name: notemart__read_reference_values
    description: The reference values input, from its files or from the user's own model, mapped and typed.
  - name: notemart__read_label_corrections
    description: The label corrections input, from its files or from the user's own model, mapped and typed.
