models:
  - name: notemart__frozen_scores
    description: Like scores, for each frozen model.
  - name: notemart__freezing
    description: Freezes the models that the study lists under `freeze`. One row per name, with its folder.
  - name: notemart__validation_intervals
    description: Like metric_intervals, for frozen models.
  - name: notemart__validation_calibration
    description: Like calibration_estimates, for frozen models.
  - name: notemart__drift_verdicts
    description: One row per frozen model, class and period, with its test against the scores at freezing.
