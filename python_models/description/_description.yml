models:
  - name: notemart__flow_steps
    description: One row per task and step of its flow of cases, with small counts hidden.
  - name: notemart__baseline_cells
    description: One row per task, slice, characteristic and level, with small counts hidden.
  - name: notemart__predictor_list
    description: One row per task and thing that a model, the label or an exclusion reads.
  - name: notemart__size_verdicts
    description: One row per task and model, with whether there are enough cases for it.
