unit_tests:
  - name: a_window_is_open_on_the_side_that_the_study_does_not_bound
    model: notemart__case_windows
    given:
      - input: ref('notemart__study')
        format: sql
        rows: select 1.5::double as days_before, null::double as days_after
      - input: ref('notemart__listed_cases')
        rows: [{case_id: dated, index_at: "2021-03-04 12:00"}, {case_id: undated}]
    expect:
      format: csv
      rows: |
        case_id,is_bounded,opens_at,closes_at
        dated,true,2021-03-03 00:00,infinity
        undated,true,,infinity

  - name: a_patients_code_belongs_to_each_case_whose_window_holds_it
    model: notemart__case_codes
    given:
      - input: ref('notemart__listed_cases')
        rows: [{case_id: march}, {case_id: april}]
      - input: ref('notemart__case_windows')
        format: csv
        rows: |
          case_id,patient_id,is_bounded,opens_at,closes_at
          march,p,true,2021-03-01,2021-04-02
          april,p,true,2021-04-01,2021-05-01
      - input: ref('notemart__codes')
        format: csv
        rows: |
          code,patient_id,coded_at
          too early,p,2021-02-28 23:59
          as one opens,p,2021-03-01
          in both,p,2021-04-01 12:00
          as one closes,p,2021-05-01
          too late,p,2021-05-01 00:01
          undated,p,
          another patient,q,2021-03-15
    expect:
      format: csv
      rows: |
        code,case_id
        too early,
        as one opens,march
        in both,march
        in both,april
        as one closes,april
        too late,
        undated,
        another patient,

  - name: an_exclusion_reads_its_rule_for_the_tasks_timeframe
    model: notemart__excluded_cases
    given:
      - input: ref('notemart__study_exclusions')
        rows: [{task: injury, rule: dialysis, timeframe: prediction}]
      - input: ref('notemart__rule_matches')
        format: csv
        rows: |
          case_id,rule,timeframe
          known by index_at,dialysis,prediction
          known only later,dialysis,phenotype
          another rule,transplant,prediction
      - input: ref('notemart__unanswered_cases')
        rows: [{case_id: in Spanish, rule: dialysis, timeframe: prediction}]
    expect:
      rows:
        - {task: injury, case_id: known by index_at, reason: excluded by the rule dialysis}
        - {task: injury, case_id: in Spanish, reason: "not in English, so the excluding rule dialysis has no answer"}
