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

  - name: notemart__term_mentions
    description: One row per term rule, case and mention of its terms, whether it counts or not.
    config: {meta: {grain: "rule, case_id, mention"}}
    columns:
      - {name: rule, data_type: varchar, description: The rule's name in the study.}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: span_start, data_type: bigint, description: "{{ doc('notemart__span_start') }} Null for a code."}
      - {name: span_end, data_type: bigint, description: "{{ doc('notemart__span_end') }}"}
      - {name: evidence, data_type: varchar, description: "{{ doc('notemart__evidence') }}"}
      - {name: section, data_type: varchar, description: "{{ doc('notemart__section') }}"}
      - name: assertions
        data_type: varchar
        description: What the text asserts of it, such as `negated, historical`. Empty if it is affirmed.
      - name: cue
        data_type: varchar
        description: The words or the heading that keep it from counting, or else that assert something of it.
      - name: counts
        data_type: boolean
        description: Whether it counts. A case with min_count such mentions meets the rule.
      - {name: mention, data_type: bigint, description: "Its number among the rule's mentions in the case, by date."}
      - {name: code, data_type: varchar, description: "In a field of codes, the code whose text has the mention."}
      - name: left_out
        data_type: varchar
        description: >-
          Why its note or code is not read, such as "not known by index_at". That reason holds only for predictions, so
          the mention can still count for a cohort or a phenotype.
      - name: counts_as_outcome
        data_type: boolean
        description: >-
          Whether it counts for a prediction's label: it follows index_at, and is not historical, resolved or an
          indication. Null if the rule labels no prediction.
