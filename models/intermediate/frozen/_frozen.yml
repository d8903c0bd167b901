models:
  - name: notemart__validation_predictions
    description: Frozen models' scores of labelled cases of new patients, once for each slice.
  - name: notemart__new_patient_predictions
    description: Frozen models' scores of new patients, or of patients whose overlap with the training ones is unknown.
  - name: notemart__period_scores
    description: Frozen models' scores of new patients, once under their month and once under `all`.
