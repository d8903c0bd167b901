models:
  - name: notemart__kdigo_cases
    description: One row per case, with its size, its windows and any rule that excludes it.
  - name: notemart__kdigo_readings
    description: One row per usable reading, in µmol/L or mL.
  - name: notemart__kdigo_creatinine
    description: One row per case and time of a creatinine in the window, with its stage.
  - name: notemart__kdigo_urine
    description: One row per case and time of a urine reading in the window, with its stage.
  - name: notemart__kdigo_findings
    description: One row per case, time and criterion, with its stage.
