models:
  - name: notemart__cohort_members
    description: One row per cohort and case in it.
    config: {meta: {grain: "cohort, case_id"}}
    columns:
      - {name: cohort, data_type: varchar, description: The cohort's name in the study.}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - name: evidence
        data_type: varchar
        description: The codes, words or score that put the case in it, in at most 200 characters.
