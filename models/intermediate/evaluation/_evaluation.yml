models:
  - name: notemart__case_slices
    description: One row per case and slice that it is in. A number with many values is cut into bands.
  - name: notemart__pooled_slices
    description: The tasks' cases, once for each slice, with a small site's pool in its place.
  - name: notemart__task_slices
    description: One row per task and slice, with its cases, and the reason if the labels cannot speak for them.
  - name: notemart__sliced_labels
    description: The cases that a task's figures rest on, and the rest of their strata, once for each slice with figures.
  - name: notemart__sliced_predictions
    description: The out-of-fold scores, once for each of those slices that the case is in.
  - name: notemart__class_shares
    description: One row per task, class and slice, with its labelled cases, their weighted share and the population.
  - name: notemart__repeat_metrics
    description: One row per task, model, slice, repeat, class and metric.
  - name: notemart__model_pairs
    description: One row per task and pair of models, with whether both scored every case.
  - name: notemart__shared_predictions
    description: For each pair in which a model lacks some scores, the predictions for the cases that both scored.
  - name: notemart__fold_differences
    description: One row per pair of models, fold and metric, measured on the cases that both scored.
  - name: notemart__comparison_statistics
    description: One row per pair of models and metric, with their difference and its corrected standard error.
  - name: notemart__missed_targets
    description: One row per task and model whose threshold has a target that is out of reach, or that it fell short of.
  - name: notemart__mean_statistics
    description: The mean over tasks of each model's figure and each pair's difference, with its corrected standard error.
  - name: notemart__case_decisions
    description: One row per binary task, model and case, with its decision in the first repeat.
  - name: notemart__temporal_cases
    config: {meta: {needs: [temporal]}}
    description: One row per task and case that bears on the validation on later cases, with its part in it.
  - name: notemart__held_out_predictions
    config: {meta: {needs: [temporal, site_transfer]}}
    description: The scores at other sites and on later cases, with their labels.
  - name: notemart__held_out_metrics
    config: {meta: {needs: [temporal, site_transfer]}}
    description: Their metrics, with intervals.
  - name: notemart__rank_associations
    description: One row per task, model and class, with how far its ranking of the cases is from a random one.
  - name: notemart__weighted_predictions
    description: The first repeat's scores in tasks with unequal weights, for the charts and for their strata's unread cases.
