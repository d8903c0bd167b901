models:
  - name: notemart__metric_intervals
    description: One row per task, model, slice, class and metric, with its interval and the unsure charts' bounds.
  - name: notemart__prevalence_intervals
    description: The same for each task, slice and class's share of the cases.
  - name: notemart__calibration_estimates
    description: One row per task, model that gives probabilities, slice, repeat, class and calibration metric.
  - name: notemart__comparison_p_values
    description: The comparison statistics with their p-values and margins of error.
  - name: notemart__mean_p_values
    description: The means over tasks with their p-values and margins of error.
  - name: notemart__retrained_scores
    description: Like scores, for each share of the training patients and each site that was trained on alone.
  - name: notemart__randomisation_p_values
    description: One row per binary task and pair of models, with Yeh's test of their difference in F1.
  - name: notemart__guessing_p_values
    description: The rank associations with their one-sided p-values.
  - name: notemart__design_errors
    description: For tasks with unequal weights, the standard error that the design gives each figure and difference.
