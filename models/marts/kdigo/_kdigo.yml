models:
  - name: notemart__kdigo_timeline
    description: One row per case and time of a reading in the window.
    config: {meta: {grain: "case_id, measured_at, after_hours"}}
    columns:
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: measured_at, data_type: timestamp, description: The time of the reading. Null where times are offsets.}
      - {name: after_hours, data_type: double, description: Hours from index_at to the reading.}
      - name: creatinine_stage
        data_type: integer
        description: The stage by a creatinine at this time. Null without one, or without a baseline.
      - name: urine_stage
        data_type: integer
        description: The stage by the urine up to a reading at this time. Null until readings cover 6 hours.
      - name: is_on_dialysis
        data_type: boolean
        description: Whether dialysis that started in the window is recorded at this time.
      - {name: stage, data_type: integer, description: The highest stage among the readings at this time.}
      - {name: peak_stage, data_type: integer, description: The highest stage up to this time.}

  - name: notemart__kdigo_stages
    description: One row per case, with its peak KDIGO stage.
    config: {meta: {grain: "case_id"}}
    columns:
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - name: stage
        data_type: integer
        description: 0 to 3. Null when the case is excluded or not assessable, which is not 0.
      - name: reason
        data_type: varchar
        description: The criterion that first reached the stage, or why there is none.
      - name: reached_at
        data_type: timestamp
        description: When the peak stage was first reached. Null where times are offsets.
      - {name: reached_after_hours, data_type: double, description: Hours from index_at until then.}
      - {name: creatinine_stage, data_type: integer, description: The peak stage by creatinine alone.}
      - {name: urine_stage, data_type: integer, description: The peak stage by urine alone.}
      - {name: creatinine_ratio, data_type: double, description: The highest ratio of creatinine to its baseline.}
      - {name: hours_under_0_5, data_type: double, description: Hours covered by urine readings under 0.5 mL/kg/h.}
      - {name: hours_under_0_3, data_type: double, description: Hours covered by urine readings under 0.3 mL/kg/h.}
      - {name: baseline_rule, data_type: varchar, description: preoperative or rolling.}
      - {name: baseline_days, data_type: integer, description: How far back a baseline may lie.}
      - name: creatinine_hours
        data_type: integer
        description: The window after index_at for creatinine and dialysis. Null is no limit.
      - {name: urine_hours, data_type: integer, description: The window after index_at for urine. Null is no limit.}
