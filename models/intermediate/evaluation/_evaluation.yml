models:
  - name: notemart__case_slices
    description: One row per case and slice that it is in.
  - name: notemart__sliced_predictions
    description: The same, once for each slice that the case is in.
  - name: notemart__repeat_metrics
    description: One row per task, model, slice, repeat, class and metric.
  - name: notemart__fold_differences
    description: One row per pair of models, fold and metric, measured on the cases that both scored.
  - name: notemart__comparison_statistics
    description: One row per pair of models and metric, with its corrected t statistic.
  - name: notemart__missed_targets
    description: One row per task and model whose threshold has a target that is out of reach, or that it fell short of.
  - name: notemart__case_decisions
    description: One row per binary task, model and case, with its decision in each repeat.
  - name: notemart__retrained_predictions
    description: The scores of retrained models, with their labels and sites.
  - name: notemart__rank_associations
    description: One row per task, model and class, with how far its ranking of the cases is from a random one.
