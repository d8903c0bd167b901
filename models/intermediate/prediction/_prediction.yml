models:
  - name: notemart__task_models
    description: One row per task and model, with the reason if it cannot run.
  - name: notemart__fold_predictions
    description: The out-of-fold scores of every repeat, with their labels.
  - name: notemart__rescaled_scores
    description: Each score's percentile within its fold, for the models and repeats whose folds are on different scales.
