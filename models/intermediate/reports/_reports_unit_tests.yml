unit_tests:
  - name: a_separator_in_a_reference_value_is_read_by_the_fields_range
    model: notemart__given_values
    given:
      - input: ref('notemart__report_notes')
        rows: [{note_id: a, report: bloods}]
      - input: ref('notemart__study_report_fields')
        format: csv
        rows: |
          report,field,is_number,lowest,highest
          bloods,thousands,true,1,70000
          bloods,three_decimals,true,0.1,25
          bloods,grouped_by_points,true,300,7000
          bloods,decimal_comma,true,5,95
          bloods,both_marks,true,1,70000
          bloods,out_of_range,true,5,95
          bloods,a_list,true,1,70000
      - input: ref('notemart__reference_values')
        rows:
          - {note_id: a, field: thousands, value: "1,200"}
          - {note_id: a, field: three_decimals, value: "1,200"}
          - {note_id: a, field: grouped_by_points, value: "3.250"}
          - {note_id: a, field: decimal_comma, value: "37,5"}
          - {note_id: a, field: both_marks, value: "1.250,5"}
          - {note_id: a, field: out_of_range, value: "2,5"}
          - {note_id: a, field: a_list, value: "1,2,3"}
    expect:
      format: csv
      rows: |
        field,value_number,is_valid
        thousands,1200,true
        three_decimals,1.2,true
        grouped_by_points,3250,true
        decimal_comma,37.5,true
        both_marks,1250.5,true
        out_of_range,2.5,true
        a_list,,false
