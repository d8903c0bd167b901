models:
  - name: notemart__lessons
    description: One row per synthetic report that a teacher wrote for a student.
  - name: notemart__extractions
    description: One row per note, method and mention, and one more with a status for each field's value.
  - name: notemart__extraction_intervals
    description: One row per field, method and slice, with the intervals of recall and precision.
  - name: notemart__verdict_values
    config: {meta: {needs: [value_verdicts]}}
    description: One row per field of each report that was read in the workbench, and one per report that has changed since.
