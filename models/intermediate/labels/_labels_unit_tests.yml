unit_tests:
  - name: labels_take_the_tasks_spelling_and_a_labeller_votes_once
    model: notemart__given_labels
    given:
      - input: ref('notemart__study')
        format: sql
        rows: select ['na'] as words_for_no_answer
      - input: ref('notemart__study_tasks')
        format: sql
        rows: |
          select 'sick' as task, 'binary' as kind, []::varchar[] as classes, ['0', '1'] as labels
          union all
          select 'region', 'multiclass', ['EU', 'NA'], ['EU', 'NA']
      - input: ref('notemart__labels')
        format: csv
        rows: |
          case_id,task,value,labeller
          a word,sick,Yes,
          a decimal,sick,0.0,
          no class,sick,maybe,
          no answer,sick,NA,
          NA as a class,region,na,
          another task,tall,1,
          exported twice,sick,1,ann
          exported twice,sick,1,ann
          two unnamed labellers,sick,1,
          two unnamed labellers,sick,1,
    expect:
      format: csv
      rows: |
        case_id,label
        a word,1
        a decimal,0
        no class,
        NA as a class,NA
        exported twice,1
        two unnamed labellers,1
        two unnamed labellers,1

  - name: a_round_has_a_verdict_only_if_its_reviewers_agree
    model: notemart__verdicts
    given:
      - input: ref('notemart__study_tasks')
        format: sql
        rows: select 'sick' as task, 'binary' as kind, []::varchar[] as classes, ['0', '1'] as labels
      - input: ref('notemart__label_corrections')
        format: csv
        rows: |
          case_id,task,round,value
          agreed,sick,1,yes
          agreed,sick,1,1
          settled later,sick,1,0
          settled later,sick,1,1
          settled later,sick,2,0
          no class,sick,1,maybe
          ,sick,1,1
    expect:
      format: csv
      rows: |
        case_id,round,verdict,is_valid,is_latest
        agreed,1,1,true,true
        settled later,1,,true,false
        settled later,2,0,true,true
        no class,1,,false,true

  - name: a_label_is_disputed_until_a_later_round_settles_it
    model: notemart__disputed_labels
    given:
      - input: ref('notemart__verdicts')
        format: csv
        rows: |
          task,case_id,round,verdict,is_valid,is_latest
          sick,disputed,1,,true,true
          sick,settled later,1,,true,false
          sick,settled later,2,0,true,true
          sick,no class,1,,false,true
          sick,outside the population,1,,true,true
      - input: ref('notemart__task_labels')
        format: csv
        rows: |
          task,case_id,corrected_label
          sick,disputed,1
          sick,settled later,0
          sick,no class,1
    expect:
      rows:
        - {case_id: disputed, label: "1"}

  - name: labels_are_derived_from_kdigo_the_latest_report_or_a_rule
    model: notemart__derived_labels
    given:
      - input: ref('notemart__study_tasks')
        format: sql
        rows: |
          select *, if(task = 'depth', 'continuous', 'binary') as kind, []::varchar[] as classes, ['0', '1'] as labels,
            if(task = 'foretold', 'outcome', 'phenotype') as label_timeframe,
            0 as predict_at, null::double as risk_closes, false as in_hospital
          from (values
            ('depth', null, null, true),
            ('severe', 'stage_2_or_more', null, false),
            ('dilated', null, null, true),
            ('coded', null, 'codes', false),
            ('foretold', null, 'terms', false),
            ('lacks its data', null, 'codes', false)
          ) as tasks (task, label_kdigo, label_rule, label_reference)
      - input: ref('notemart__cases')
        rows: [{case_id: a}, {case_id: b}, {case_id: in Spanish}]
      - input: ref('notemart__unanswered_cases')
        rows:
          - {case_id: in Spanish, rule: codes, timeframe: phenotype}
          - {case_id: in Spanish, rule: terms, timeframe: outcome}
      - input: ref('notemart__kdigo_stages')
        rows: [{case_id: a, stage: 2}, {case_id: b, stage: 1}, {case_id: not assessable}]
      - input: ref('notemart__report_cases')
        rows:
          - {case_id: a, note_id: earlier, slice: all, written_at: "2021-01-01"}
          - {case_id: a, note_id: a later one, slice: all, written_at: "2021-02-01"}
          - {case_id: b, note_id: of b, slice: all, written_at: "2021-02-01"}
      - input: ref('notemart__scored_values')
        rows:
          - {note_id: earlier, field: dilated, value_text: "yes", source: given}
          - {note_id: a later one, field: dilated, value_text: "no", source: random_sample}
          - {note_id: earlier, field: depth, is_number: true, value_text: "5.5", source: given}
          - {note_id: a later one, field: depth, is_number: true, value_text: "9", source: picked}
          - {note_id: of b, field: dilated, value_text: uncertain, source: random_sample}
      - input: ref('notemart__rule_matches')
        rows:
          - {case_id: a, rule: codes, timeframe: phenotype}
          - {case_id: b, rule: codes, timeframe: prediction}
          - {case_id: a, rule: terms, timeframe: phenotype}
          - {case_id: b, rule: terms, timeframe: outcome}
      - input: ref('notemart__data_gaps')
        rows: [{task: lacks its data, part: label rule of}]
      - {input: ref('notemart__kdigo_findings'), rows: []}
      - {input: ref('notemart__study_kdigo'), rows: []}
      - {input: ref('notemart__risk_windows'), rows: []}
      - {input: ref('notemart__document_parts'), rows: []}
      - {input: ref('notemart__study_rules'), rows: []}
    expect:
      format: csv
      rows: |
        task,case_id,label
        severe,a,1
        severe,b,0
        dilated,a,0
        depth,a,5.5
        coded,a,1
        coded,b,0
        foretold,a,0
        foretold,b,1

  - name: the_commonest_given_label_stands_over_a_derived_one
    model: notemart__original_labels
    given:
      - input: ref('notemart__study_tasks')
        rows: [{task: sick, kind: binary}]
      - input: ref('notemart__given_labels')
        format: csv
        rows: |
          task,case_id,label
          sick,given and derived,0
          sick,no class and derived,
          sick,two against one,0
          sick,two against one,1
          sick,two against one,1
          sick,tied and derived,0
          sick,tied and derived,1
      - input: ref('notemart__derived_labels')
        format: csv
        rows: |
          task,case_id,label
          sick,derived,1
          sick,given and derived,1
          sick,no class and derived,1
          sick,tied and derived,1
    expect:
      format: csv
      rows: |
        case_id,label
        derived,1
        given and derived,0
        no class and derived,1
        two against one,1
        tied and derived,

  - name: the_latest_settled_verdict_fills_a_gap_and_corrects_a_label
    model: notemart__task_cases
    given:
      - input: ref('notemart__study_tasks')
        rows: [{task: sick}]
      - input: ref('notemart__cases')
        format: csv
        rows: |
          case_id
          unlabelled
          tied
          tied and reviewed
          corrected
          corrected twice
          disputed
          corrected then disputed
      - input: ref('notemart__case_outcomes')
        format: csv
        rows: |
          task,case_id,label,is_tied,admits_outcome,admits_zero
          sick,unlabelled,,false,true,true
          sick,tied,,true,true,true
          sick,tied and reviewed,,true,true,true
          sick,corrected,0,false,true,true
          sick,corrected twice,0,false,true,true
          sick,disputed,0,false,true,true
          sick,corrected then disputed,0,false,true,true
      - input: ref('notemart__verdicts')
        format: csv
        rows: |
          task,case_id,round,verdict
          sick,tied and reviewed,1,1
          sick,corrected,1,1
          sick,corrected twice,1,1
          sick,corrected twice,2,0
          sick,disputed,1,
          sick,corrected then disputed,1,1
          sick,corrected then disputed,2,
      - {input: ref('notemart__ineligible_cases'), rows: []}
      - {input: ref('notemart__unanswered_cases'), rows: []}
      - {input: ref('notemart__study_needs'), rows: []}
      - {input: ref('notemart__documents'), rows: []}
    expect:
      format: csv
      rows: |
        case_id,label,corrected_label,unlabelled_because
        unlabelled,,,no label
        tied,,,labels conflict
        tied and reviewed,1,1,
        corrected,0,1,
        corrected twice,0,0,
        disputed,0,0,
        corrected then disputed,0,1,

  - name: a_population_is_narrowed_by_only_and_then_by_exclude
    model: notemart__ineligible_cases
    given:
      - input: ref('notemart__study_tasks')
        rows: [{task: narrow}, {task: wide}]
      - input: ref('notemart__study_populations')
        format: sql
        rows: select 'narrow' as task, 'site' as attribute, ['north'] as allowed
      - input: ref('notemart__cases')
        rows: [{case_id: kept}, {case_id: elsewhere}, {case_id: no site}, {case_id: excluded}]
      - input: ref('notemart__case_attributes')
        format: csv
        rows: |
          case_id,name,value
          kept,site,North
          elsewhere,site,south
          excluded,site,north
      - input: ref('notemart__excluded_cases')
        format: csv
        rows: |
          task,case_id,reason
          narrow,elsewhere,excluded by the rule dialysis
          narrow,excluded,excluded by the rule dialysis
      - input: ref('notemart__study')
        format: sql
        rows: select false as has_case_origins
    expect:
      format: csv
      rows: |
        task,case_id,reason
        narrow,elsewhere,"outside the population, by site"
        narrow,no site,"outside the population, by site"
        narrow,excluded,excluded by the rule dialysis

  - name: a_case_needs_text_that_its_tasks_models_read_unless_it_is_out_already
    model: notemart__task_cases
    given:
      - input: ref('notemart__study_tasks')
        format: csv
        rows: |
          task,timeframe,require_text
          narrow,prediction,true
          wide,prediction,false
      - input: ref('notemart__study_needs')
        format: csv
        rows: |
          task,part,kind,need
          narrow,model,text,letters
          wide,model,text,letters
      - input: ref('notemart__cases')
        rows: [{case_id: kept}, {case_id: excluded}, {case_id: late text}]
      - input: ref('notemart__case_outcomes')
        format: csv
        rows: |
          task,case_id
          narrow,kept
          narrow,excluded
          narrow,late text
          wide,late text
      - input: ref('notemart__ineligible_cases')
        rows: [{task: narrow, case_id: excluded, step: 2, reason: excluded by the rule dialysis}]
      - input: ref('notemart__documents')
        format: csv
        rows: |
          case_id,field,timeframe
          kept,letters,prediction
          late text,letters,phenotype
          late text,another field,prediction
      - {input: ref('notemart__unanswered_cases'), rows: []}
      - {input: ref('notemart__verdicts'), rows: []}
    expect:
      format: csv
      rows: |
        task,case_id,excluded_because
        narrow,kept,
        narrow,excluded,excluded by the rule dialysis
        narrow,late text,no text
        wide,late text,
