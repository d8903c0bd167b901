unit_tests:
  - name: a_prediction_reads_only_what_was_known_by_index_at
    model: notemart__document_parts
    given:
      - input: ref('notemart__study_fields')
        format: sql
        rows: >-
          select 'text' as field, 'prediction' as purpose, purpose as timeframe, 0 as predict_at, 'index_at' as moment,
          []::varchar[] as note_types,
          []::varchar[] as code_systems, true as show_codes, false as known_beforehand, false as as_stored,
          false as dated_only
      - input: ref('notemart__note_codes')
        rows: []
      - input: ref('notemart__label_codes')
        rows: []
      - input: ref('notemart__case_codes')
        rows: []
      - input: ref('notemart__case_notes')
        format: csv
        rows: |
          case_id,note_id,index_at,written_at,text_length
          a,before,2021-03-04 12:00,2021-03-04 11:59,1
          a,after,2021-03-04 12:00,2021-03-04 12:01,1
          a,same day without a time,2021-03-04 12:00,2021-03-04 00:00,1
          b,same day without any time,2021-03-04 00:00,2021-03-04 00:00,1
          a,undated,2021-03-04 12:00,,1
          a,blank,2021-03-04 12:00,2021-03-01 09:00,
    expect:
      format: csv
      rows: |
        note_id,left_out
        before,
        after,not known by index_at
        same day without a time,not known by index_at
        same day without any time,not known by index_at
        undated,undated
        blank,blank text

  - name: a_field_that_is_known_beforehand_reads_undated_codes_but_none_that_defines_a_label
    model: notemart__document_parts
    given:
      - input: ref('notemart__study_fields')
        format: sql
        rows: >-
          select 'codes' as field, unnest(['prediction', 'phenotype']) as purpose,
          unnest(['prediction', 'phenotype']) as timeframe, 0 as predict_at, 'index_at' as moment,
          []::varchar[] as note_types,
          ['icd10'] as code_systems, true as show_codes, true as known_beforehand, false as as_stored,
          false as dated_only
      - {input: ref('notemart__note_codes'), rows: []}
      - {input: ref('notemart__case_notes'), rows: []}
      - input: ref('notemart__label_codes')
        rows: [{code_system: icd10, code: N17}]
      - input: ref('notemart__case_codes')
        format: csv
        rows: |
          case_id,index_at,code_system,code,coded_at
          undated,2021-03-04 12:00,icd10,I10,
          same day without a time,2021-03-04 12:00,icd10,I10,2021-03-04 00:00
          after,2021-03-04 12:00,icd10,I10,2021-03-05 00:00
          outcome,2021-03-04 12:00,icd10,N17,2021-03-01 00:00
          another system,2021-03-04 12:00,icd9,401,2021-03-01 00:00
    expect:
      format: csv
      rows: |
        case_id,timeframe,left_out
        undated,prediction,
        undated,phenotype,
        same day without a time,prediction,
        same day without a time,phenotype,
        after,prediction,not known by index_at
        after,phenotype,
        outcome,prediction,defines a label
        outcome,phenotype,defines a label

  - name: a_note_that_names_its_case_belongs_to_it_whatever_the_window
    model: notemart__case_notes
    given:
      - input: ref('notemart__listed_cases')
        rows: [{case_id: bounded}, {case_id: unbounded}]
      - input: ref('notemart__case_windows')
        format: csv
        rows: |
          case_id,patient_id,is_bounded,opens_at,closes_at
          bounded,p,true,2021-03-01,2021-04-01
          unbounded,q,false,,
      - input: ref('notemart__notes')
        format: csv
        rows: |
          note_id,case_id,patient_id,written_at
          names its case,bounded,p,2019-01-01
          names an unknown case,unknown,p,2021-03-15
          inside the window,,p,2021-03-15
          outside the window,,p,2019-01-01
          undated without a window,,q,
    expect:
      format: csv
      rows: |
        note_id,case_id,names_case
        names its case,bounded,true
        names an unknown case,,true
        inside the window,bounded,false
        outside the window,,false
        undated without a window,unbounded,false
