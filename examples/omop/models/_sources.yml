sources:
  - name: omop
    tables:
      - name: person
      - name: concept
      - name: note
      - name: condition_occurrence
      - name: procedure_occurrence
      - name: measurement
