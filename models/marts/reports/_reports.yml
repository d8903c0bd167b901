models:
  - name: notemart__echo_reports
    description: One row per echo report. Each value is the merged method's, or else the first method's that has one.
    config: {meta: {grain: "note_id"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: ejection_fraction, data_type: double, description: In %. Null if not stated or flagged.}
      - {name: global_longitudinal_strain, data_type: double, description: In %. Null if not stated or flagged.}
      - {name: ivs_thickness, data_type: double, description: In cm. Null if not stated or flagged.}
      - {name: lvot_peak_velocity, data_type: double, description: In m/s. Null if not stated or flagged.}
      - {name: lvot_peak_gradient, data_type: double, description: In mmHg. Null if not stated or flagged.}
      - {name: av_peak_velocity, data_type: double, description: In m/s. Null if not stated or flagged.}
      - {name: av_mean_gradient, data_type: double, description: In mmHg. Null if not stated or flagged.}
      - {name: av_area, data_type: double, description: In cm2. Null if not stated or flagged.}
      - {name: av_area_index, data_type: double, description: In cm2/m2. Null if not stated or flagged.}
      - {name: ai_pressure_half_time, data_type: double, description: In ms. Null if not stated or flagged.}
      - name: av_stenosis
        data_type: varchar
        description: "One of: none, trace, mild, mild_moderate, moderate, moderate_severe, severe, present."
      - name: av_regurgitation
        data_type: varchar
        description: "One of: none, trace, mild, mild_moderate, moderate, moderate_severe, severe, present."
      - name: mv_stenosis
        data_type: varchar
        description: "One of: none, trace, mild, mild_moderate, moderate, moderate_severe, severe, present."
      - name: mv_regurgitation
        data_type: varchar
        description: "One of: none, trace, mild, mild_moderate, moderate, moderate_severe, severe, present."
      - name: av_structure
        data_type: varchar
        description: "One of: prosthetic, bicuspid, thickened, normal, tricuspid, not_well_seen."
      - name: mv_structure
        data_type: varchar
        description: "One of: prosthetic, rheumatic, myxomatous, tethered, thickened, normal, not_well_seen."
      - name: lv_diastolic_function
        data_type: varchar
        description: "One of: normal, mild, moderate, severe, present."
      - name: lv_wall_thickness
        data_type: varchar
        description: "One of: normal, mildly_increased, moderately_increased, severely_increased, increased, decreased."
      - name: flagged_fields
        data_type: bigint
        description: How many fields are null here because they are in conflict, implausible or unread.

  - name: notemart__renal_reports
    description: One row per renal report. Each value is the merged method's, or else the first method's that has one.
    config: {meta: {grain: "note_id"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: left_central_calyceal_dilation, data_type: varchar, description: "One of: absent, yes, no, uncertain."}
      - {name: right_central_calyceal_dilation, data_type: varchar, description: "One of: absent, yes, no, uncertain."}
      - name: left_peripheral_calyceal_dilation
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - name: right_peripheral_calyceal_dilation
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - {name: left_ureter_abnormal, data_type: varchar, description: "One of: absent, yes, no, uncertain."}
      - {name: right_ureter_abnormal, data_type: varchar, description: "One of: absent, yes, no, uncertain."}
      - name: left_parenchymal_thickness_abnormal
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - name: right_parenchymal_thickness_abnormal
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - name: left_parenchymal_appearance_abnormal
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - name: right_parenchymal_appearance_abnormal
        data_type: varchar
        description: "One of: absent, yes, no, uncertain."
      - {name: bladder_abnormal, data_type: varchar, description: "One of: yes, no, uncertain."}
      - {name: left_pelvis_diameter, data_type: double, description: In mm. Null if not stated or flagged.}
      - {name: right_pelvis_diameter, data_type: double, description: In mm. Null if not stated or flagged.}
      - name: flagged_fields
        data_type: bigint
        description: How many fields are null here because they are in conflict, implausible or unread.

  - name: notemart__extracted_values
    description: >-
      One row per report, field and method. A field that is not mentioned has no row, unless it has a default.
    config: {meta: {grain: "note_id, field, method"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: field, data_type: varchar, description: "{{ doc('notemart__field') }}"}
      - {name: method, data_type: varchar, description: "{{ doc('notemart__method') }}"}
      - {name: value_number, data_type: double, description: "{{ doc('notemart__value_number') }}"}
      - {name: value_text, data_type: varchar, description: "{{ doc('notemart__value_text') }}"}
      - {name: unit, data_type: varchar, description: The field's unit.}
      - {name: status, data_type: varchar, description: "{{ doc('notemart__status') }}"}
      - {name: span_start, data_type: bigint, description: "{{ doc('notemart__span_start') }}"}
      - {name: span_end, data_type: bigint, description: "{{ doc('notemart__span_end') }}"}
      - {name: evidence, data_type: varchar, description: "{{ doc('notemart__evidence') }}"}
      - {name: range_low, data_type: double, description: "The lower end of a range, or the bound of \">55\"."}
      - {name: range_high, data_type: double, description: "The upper end of a range, or the bound of \"<20\"."}
      - {name: section, data_type: varchar, description: "{{ doc('notemart__section') }}"}
      - {name: report, data_type: varchar, description: "{{ doc('notemart__report') }}"}
      - name: confidence
        data_type: double
        description: From 0 to 1, how likely the value is to be right. Null if it is flagged, or the method cannot say.
      - name: given_by
        data_type: varchar
        description: For a merged method, the members that gave the value or the flag, parted by commas.

  - name: notemart__extracted_mentions
    description: One row per candidate behind extracted_values, including those that did not count.
    config: {meta: {grain: "note_id, field, method, span_start, span_end, value_number, value_text, left_out"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: field, data_type: varchar, description: "{{ doc('notemart__field') }}"}
      - {name: method, data_type: varchar, description: "{{ doc('notemart__method') }}"}
      - {name: value_number, data_type: double, description: "{{ doc('notemart__value_number') }}"}
      - {name: value_text, data_type: varchar, description: "{{ doc('notemart__value_text') }}"}
      - {name: span_start, data_type: bigint, description: "{{ doc('notemart__span_start') }}"}
      - {name: span_end, data_type: bigint, description: "{{ doc('notemart__span_end') }}"}
      - {name: evidence, data_type: varchar, description: "{{ doc('notemart__evidence') }}"}
      - {name: section, data_type: varchar, description: "{{ doc('notemart__section') }}"}
      - name: left_out
        data_type: varchar
        description: Why it did not count, such as historical, indication or not found in the report.
      - name: position
        data_type: bigint
        description: >-
          The place of a number among its field's values in the report, from 1. Null for a class, and for a number that
          was left out or is implausible.
      - {name: range_low, data_type: double, description: "The lower end of a range, or the bound of \">55\"."}
      - {name: range_high, data_type: double, description: "The upper end of a range, or the bound of \"<20\"."}
      - {name: probability, data_type: double, description: That it is right. Null if the method cannot say.}

  - name: notemart__extraction_disagreements
    description: >-
      The queue of values to review. One row per method that answered, for each report and field on which methods
      differ or one is flagged. A merged method is listed, and does not count as differing.
    config: {meta: {grain: "note_id, field, method"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: field, data_type: varchar, description: "{{ doc('notemart__field') }}"}
      - {name: method, data_type: varchar, description: "{{ doc('notemart__method') }}"}
      - {name: value, data_type: varchar, description: "The method's value, as text. Null if it has none."}
      - {name: status, data_type: varchar, description: "{{ doc('notemart__status') }}"}
      - {name: evidence, data_type: varchar, description: "{{ doc('notemart__evidence') }}"}
      - {name: differing_values, data_type: bigint, description: How many different values the methods gave.}
      - name: rank
        data_type: bigint
        description: >-
          The order of review: fields that are flagged in the wide marts, then the lowest confidence, then the most
          differing values.
      - name: confidence
        data_type: double
        description: In what the wide marts hold for the field, be it a value or none. Null if no method can say.

  - name: notemart__extraction_accuracy
    description: >-
      One row per field, method and slice, against reference_values and the workbench's verdicts. The field `all` sums
      the others.
    config: {meta: {grain: "report, field, method, slice"}}
    columns:
      - {name: report, data_type: varchar, description: "{{ doc('notemart__report') }}"}
      - {name: field, data_type: varchar, description: "{{ doc('notemart__field') }}"}
      - {name: method, data_type: varchar, description: "{{ doc('notemart__method') }}"}
      - name: slice
        data_type: varchar
        description: >-
          `all`, or an attribute and its value. `random_sample` is the validation sample alone, and `given` is then the
          rest of `all`. `picked` holds the other reports that were read in the workbench, which are in no other slice.
      - name: training_size
        data_type: integer
        description: For a student, the generated reports that it learnt from.
      - {name: reports, data_type: bigint, description: Reports that were scored.}
      - {name: correct, data_type: bigint, description: Stated values that were read right.}
      - {name: incorrect, data_type: bigint, description: Stated values that were read as another.}
      - {name: missed, data_type: bigint, description: "Stated values that were not read, or were flagged."}
      - {name: invented, data_type: bigint, description: Values that were read where the report states none.}
      - {name: precision, data_type: double, description: The share of the output that is right. Null without output.}
      - name: recall
        data_type: double
        description: The share of stated values that were read right, which the echo paper calls accuracy.
      - name: kappa
        data_type: double
        description: >-
          Cohen's kappa. For a number, the categories are the outcomes. Null for `all`, and where all agree on one.
      - name: recall_ci_low
        data_type: double
        description: The lower end of recall's 95% interval. A patient's values count as one unit.
      - {name: recall_ci_high, data_type: double, description: The upper end of recall's 95% interval.}
      - {name: precision_ci_low, data_type: double, description: The lower end of precision's 95% interval.}
      - {name: precision_ci_high, data_type: double, description: The upper end of precision's 95% interval.}

  - name: notemart__utd_grades
    description: One row per renal report and kidney, and one for the report as a whole.
    config: {meta: {grain: "note_id, side"}}
    columns:
      - {name: note_id, data_type: varchar, description: "{{ doc('notemart__note_id') }}"}
      - {name: side, data_type: varchar, description: "left, right, or report for the worse of the two."}
      - {name: grade, data_type: varchar, description: "normal, P1, P2 or P3, by the 2014 postnatal classification."}
      - name: is_lower_bound
        data_type: boolean
        description: Whether a missing diameter, or a finding that is uncertain or unread, could make it higher.
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}

  - name: notemart__generated_reports
    description: One row per SYNTHETIC report that a teacher wrote for a student.
    config: {meta: {grain: "report, method, number"}}
    columns:
      - {name: report, data_type: varchar, description: "{{ doc('notemart__report') }}"}
      - {name: method, data_type: varchar, description: "{{ doc('notemart__method') }}"}
      - name: number
        data_type: integer
        description: Its place in the order of writing. A smaller training size takes the first ones kept.
      - {name: is_synthetic, data_type: boolean, description: Always true.}
      - {name: text, data_type: varchar, description: "The report, if templates wrote it."}
      - {name: answer, data_type: varchar, description: What the student learns to answer.}
      - name: dropped_because
        data_type: varchar
        description: "Why it was not used: a value was lost, changed, contradicted or added, or the model gave no valid answer."
