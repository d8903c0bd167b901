models:
  - name: notemart__frozen_scores
    description: Like scores, for each frozen model.
  - name: notemart__freezing
    description: Freezes the models that the study lists under `freeze`. One row per name, with its folder.
  - name: notemart__validation_estimates
    description: Like metric_intervals and calibration_estimates, for frozen models.
  - name: notemart__drift_verdicts
    description: One row per frozen model, class and period, with its test against the scores at freezing.
