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
    config: {meta: {needs: [temporal, site_transfer, learning_curve]}}
    description: Like scores, from the fits on a share of the training patients, on some sites, or on earlier cases.
  - name: notemart__held_out_estimates
    config: {meta: {needs: [temporal, site_transfer]}}
    description: Like metric_intervals and calibration_estimates, at other sites and on later cases.
  - name: notemart__pooled_sites
    description: One row per task and site that is too small to be judged alone, with its pool.
  - name: notemart__randomisation_p_values
    description: One row per binary task and pair of models, with Yeh's test of their difference in F1.
  - name: notemart__guessing_p_values
    description: The rank associations with their one-sided p-values.
  - name: notemart__design_errors
    description: For tasks with unequal weights, the standard error that the design gives each figure and difference.
