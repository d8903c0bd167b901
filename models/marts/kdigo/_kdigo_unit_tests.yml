unit_tests:
  - name: the_peak_stays_and_no_evidence_is_not_stage_0
    model: notemart__kdigo_stages
    given:
      - input: ref('notemart__kdigo_findings')
        format: csv
        rows: |
          case_id,measured_at,criterion,stage,reason
          urine then a normal creatinine,2021-01-01,urine,3,no urine for 12 h
          urine then a normal creatinine,2021-01-02,creatinine,0,no criterion met
          one urine reading,2021-01-01,urine,,
      - input: ref('notemart__kdigo_cases')
        format: csv
        rows: |
          case_id,weight_kg,urine_opens_at,excluded_because
          urine then a normal creatinine,10,2020-01-01,
          one urine reading,10,2020-01-01,
          end-stage disease,10,2020-01-01,excluded by the rule esrd
      - input: ref('notemart__study_kdigo')
        format: csv
        rows: |
          baseline_rule
          rolling
      - {input: ref('notemart__kdigo_creatinine'), rows: []}
      - {input: ref('notemart__kdigo_urine'), rows: []}
      - {input: ref('notemart__kdigo_urine_doubts'), rows: []}
    expect:
      format: csv
      rows: |
        case_id,stage,reason
        urine then a normal creatinine,3,no urine for 12 h
        one urine reading,,not assessable: no creatinine in the window; under 6 h of urine readings
        end-stage disease,,excluded by the rule esrd
