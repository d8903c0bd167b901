models:
  - name: notemart__study_tasks
    description: One row per task in the study.
  - name: notemart__study_populations
    description: One row per task and attribute that narrows its population.
  - name: notemart__study_fields
    description: One row per text field and purpose that the study reads.
  - name: notemart__study_models
    description: One row per task and model, with the text fields and attributes that it needs.
