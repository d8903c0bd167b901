models:
  - name: notemart__model_metrics
    description: One row per task, model, class, slice and metric. The value can be recomputed from predictions.
    config: {meta: {grain: "task, model, class, slice, metric"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__slice') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: ci_low, data_type: double, description: "{{ doc('notemart__ci_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('notemart__ci_high') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: repeats, data_type: bigint, description: Repeats in which the figure is defined.}
      - {name: repeat_mean, data_type: double, description: Its mean over them.}
      - name: repeat_sd
        data_type: double
        description: "Its standard deviation over them, which shows the luck of the folds and not of the sample."

  - name: notemart__fold_metrics
    description: One row per task, model, class, repeat, fold and metric.
    config: {meta: {grain: "task, model, class, repeat, fold, metric"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: repeat, data_type: integer, description: "{{ doc('notemart__repeat') }}"}
      - {name: fold, data_type: integer, description: "{{ doc('notemart__fold') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__model_comparisons
    description: >-
      One row per task, class, pair of models, metric and test, on the cases that both models have.
    config: {meta: {grain: "task, class, model_a, model_b, metric, test"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: model_a, data_type: varchar, description: "{{ doc('notemart__model_a') }}"}
      - {name: model_b, data_type: varchar, description: "{{ doc('notemart__model_b') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - name: difference
        data_type: double
        description: "model_a's value in model_metrics minus model_b's, or the same on the cases that both scored."
      - name: test
        data_type: varchar
        description: "corrected_t, the Nadeau-Bengio t-test over folds; or for F1 also randomisation, Yeh's test."
      - {name: p_value, data_type: double, description: "{{ doc('notemart__p_value') }}"}
      - name: p_adjusted
        data_type: double
        description: "The p-value after Holm's adjustment over its family, within this task, class, metric and test."
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: folds, data_type: bigint, description: The folds compared.}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: ci_low, data_type: double, description: "{{ doc('notemart__difference_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('notemart__difference_high') }}"}
      - {name: family, data_type: varchar, description: "{{ doc('notemart__family') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__mean_metrics
    description: >-
      One row per model and metric: its mean over the tasks of one purpose, moment of prediction and kind, where two
      or more have the figure.
    config: {meta: {grain: "purpose, predict_at, kind, model, metric"}}
    columns:
      - {name: purpose, data_type: varchar, description: "The tasks' purpose: prediction or phenotype."}
      - {name: kind, data_type: varchar, description: "The tasks' kind, such as binary."}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "The mean of the tasks' values in model_metrics."}
      - {name: ci_low, data_type: double, description: "The lower end of the 95% interval, for these tasks."}
      - {name: ci_high, data_type: double, description: "The upper end."}
      - {name: tasks, data_type: bigint, description: "How many tasks the mean is over."}
      - {name: task_names, data_type: varchar, description: "Their names, with commas between."}
      - {name: predict_at, data_type: double, description: "The tasks' moment of prediction, in hours after index_at."}

  - name: notemart__mean_comparisons
    description: One row per pair of models and metric, with the corrected t-test of their mean difference over tasks.
    config: {meta: {grain: "purpose, predict_at, kind, model_a, model_b, metric"}}
    columns:
      - {name: purpose, data_type: varchar, description: "The tasks' purpose: prediction or phenotype."}
      - {name: kind, data_type: varchar, description: "The tasks' kind, such as binary."}
      - {name: model_a, data_type: varchar, description: "{{ doc('notemart__model_a') }}"}
      - {name: model_b, data_type: varchar, description: "{{ doc('notemart__model_b') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: difference, data_type: double, description: "model_a minus model_b, over the tasks that both have."}
      - {name: ci_low, data_type: double, description: "{{ doc('notemart__difference_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('notemart__difference_high') }}"}
      - {name: p_value, data_type: double, description: "{{ doc('notemart__p_value') }}"}
      - {name: p_adjusted, data_type: double, description: "The p-value after Holm's adjustment over its family."}
      - {name: family, data_type: varchar, description: "{{ doc('notemart__family') }}"}
      - {name: tasks, data_type: bigint, description: "How many tasks the mean is over."}
      - {name: task_names, data_type: varchar, description: "Their names, with commas between."}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: predict_at, data_type: double, description: "The tasks' moment of prediction, in hours after index_at."}

  - name: notemart__informative_models
    description: One row per task and model that ran, with whether it ranks the cases better than chance would.
    config: {meta: {grain: "task, model"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - name: beats_guessing
        data_type: boolean
        description: >-
          Whether p_value is under 0.025, and the task's least p_value is under 0.05 divided by its number of models.
      - name: p_value
        data_type: double
        description: >-
          One-sided, against an AUROC of 0.5, or for a number against no rank correlation. With three or more classes,
          the least of their p-values times their number. Null if the scores or the labels are all the same.
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__confusion_matrices
    description: One row per task, model, slice, label and decision that occur together.
    config: {meta: {grain: "task, model, slice, label, predicted"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__slice') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('notemart__label') }}"}
      - {name: predicted, data_type: varchar, description: "{{ doc('notemart__predicted') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: cases, data_type: double, description: "{{ doc('notemart__weighted_cases') }}"}

  - name: notemart__curve_points
    description: >-
      One row per task, model, class and distinct score. These are the points of the ROC curve (sensitivity by
      false_positive_rate) and of the precision-recall curve (ppv by sensitivity).
    config: {meta: {grain: "task, model, class, threshold"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: threshold, data_type: double, description: A ranking_score at or above it is called positive.}
      - {name: sensitivity, data_type: double, description: "The share of events called positive, or recall."}
      - {name: false_positive_rate, data_type: double, description: The share of non-events called positive.}
      - {name: ppv, data_type: double, description: "The share of positive calls that are right, or precision."}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__calibration_points
    description: One row per task, model that gives probabilities, class and tenth of the labelled cases.
    config: {meta: {grain: "task, model, is_frozen, class, bin"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: bin, data_type: integer, description: From 1 for the lowest scores to 10.}
      - {name: mean_score, data_type: double, description: The mean predicted probability.}
      - {name: event_rate, data_type: double, description: The observed share of events.}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: is_frozen, data_type: boolean, description: "{{ doc('notemart__is_frozen') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: cases, data_type: double, description: "{{ doc('notemart__weighted_cases') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__net_benefit
    description: >-
      One row per task, model that gives probabilities or decisions, class and risk threshold: a decision curve.
      A task whose figures are not about its whole population has none.
    config: {meta: {grain: "task, model, is_frozen, class, threshold"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: threshold, data_type: double, description: "The risk, from 0.01 to 0.99, at which one would act."}
      - name: net_benefit
        data_type: double
        description: "True positives per case, less false positives weighted by the threshold's odds."
      - {name: treat_all, data_type: double, description: The same for acting on every case. Acting on none gives 0.}
      - {name: is_frozen, data_type: boolean, description: "{{ doc('notemart__is_frozen') }}"}

  - name: notemart__model_correlations
    description: One row per pair of models and metric, with how their figures move together over folds.
    config: {meta: {grain: "task, class, model_a, model_b, metric"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: model_a, data_type: varchar, description: "{{ doc('notemart__model_a') }}"}
      - {name: model_b, data_type: varchar, description: "{{ doc('notemart__model_b') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: folds, data_type: bigint, description: "Folds, over all repeats, in which both have the figure."}
      - {name: correlation, data_type: double, description: Pearson's correlation.}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__learning_curves
    description: One row per metric and share of the training patients, on the folds of the first repeat.
    config: {meta: {grain: "task, model, class, metric, share", needs: [learning_curve]}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: share, data_type: double, description: The share of each fold's training patients that was used.}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__site_transfer
    description: >-
      One row per metric and pair of sites or pools, and per metric and site or pool that was left out of training.
      A patient who is trained on is not tested.
    config: {meta: {grain: "task, model, trained_on, tested_on, class, metric", needs: [site_transfer]}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: trained_on, data_type: varchar, description: "The site or pool whose cases alone were learnt from, or `all other sites`."}
      - {name: tested_on, data_type: varchar, description: The site or pool whose cases were scored.}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}
      - {name: ci_low, data_type: double, description: "The lower end of the 95% interval, where is_left_out."}
      - {name: ci_high, data_type: double, description: "Its upper end."}
      - {name: is_left_out, data_type: boolean, description: "Whether all the other sites were learnt from, as in internal-external validation."}

  - name: notemart__site_pools
    description: One row per task and site, with the name under which its figures stand.
    config: {meta: {grain: "task, site"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: site, data_type: varchar, description: "The site, as in cases."}
      - {name: pool, data_type: varchar, description: "Its pool, such as `small sites 1`, or the site's own name if it is judged alone."}
      - {name: sites, data_type: bigint, description: "How many sites the pool has."}

  - name: notemart__temporal_metrics
    description: One row per task, model, class, slice and metric, on the later cases, from a fit on the earlier ones.
    config: {meta: {grain: "task, model, class, slice, metric", needs: [temporal]}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__slice') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: ci_low, data_type: double, description: "{{ doc('notemart__ci_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('notemart__ci_high') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: training_cases, data_type: bigint, description: "The task's earlier cases that were learnt from, in all slices."}
      - {name: training_events, data_type: bigint, description: "How many of those have the class."}

  - name: notemart__temporal_split
    description: One row per task and part that its labelled cases have in the validation on later cases.
    config: {meta: {grain: "task, part", needs: [temporal]}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: part, data_type: varchar, description: "`trained on` or `tested`; or else left out as `undated`, `outcome not yet known` or `patient in training`."}
      - {name: n, data_type: bigint, description: "The labelled cases in that part."}
      - {name: events, data_type: bigint, description: "How many of them are positive, in a binary task."}
      - {name: split_by, data_type: varchar, description: "The column of cases that divides them."}
      - {name: split_at, data_type: varchar, description: "The date or number from which a case is a later one, as the study states it."}

  - name: notemart__model_disagreements
    description: One row per model and case that some model gets wrong, or on which models differ.
    config: {meta: {grain: "task, case_id, model"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('notemart__label') }}"}
      - {name: predicted, data_type: varchar, description: "{{ doc('notemart__predicted') }}"}
      - {name: score, data_type: double, description: "The score of the positive class, or the highest over classes."}
      - name: is_wrong
        data_type: boolean
        description: Whether the decision differs from the label. Null without a label.
      - {name: models_agreeing, data_type: bigint, description: "Models with this decision, counting this one."}
      - {name: models, data_type: bigint, description: Models that scored the case.}
      - name: evidence
        data_type: varchar
        description: >-
          The codes or words that met a rule of this model. If none did, "Dropped" and the mentions that its rules
          dropped, each with the reason. At most 200 characters.
      - {name: weight, data_type: double, description: "{{ doc('notemart__weight') }}"}

  - name: notemart__ladder_steps
    description: One row per task, metric and model of the study's ladder that ran.
    config: {meta: {grain: "task, class, metric, step"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: step, data_type: integer, description: The model's place in evaluation.ladder.}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - name: metric
        data_type: varchar
        description: "auroc, auprc, or found_per_100: the cases found of each 100, at 95% specificity."
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - name: gain
        data_type: double
        description: The change from the step before. model_comparisons says whether it is more than chance.
      - {name: gain_from_first, data_type: double, description: The change from the first step.}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__subgroup_sizes
    description: One row per task and site or other subgroup that has a labelled case.
    config: {meta: {grain: "task, slice"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__slice') }}"}
      - {name: cases, data_type: bigint, description: Its labelled cases.}
      - {name: patients, data_type: bigint, description: Their patients. A case without a patient id counts as one.}

  - name: notemart__prevalence
    description: One row per task with classes, class and slice, with how common the class is in the population.
    config: {meta: {grain: "task, class, slice"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: class, data_type: varchar, description: "The class: `1` in a binary task."}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__slice') }}"}
      - {name: value, data_type: double, description: "The share of the slice's cases that have the class, from the labels and their weights."}
      - {name: cases, data_type: double, description: "The estimated number of cases that have it: value times population."}
      - {name: ci_low, data_type: double, description: "{{ doc('notemart__ci_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('notemart__ci_high') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: cases_ci_low, data_type: double, description: "The lower end of the 95% interval of cases."}
      - {name: cases_ci_high, data_type: double, description: "Its upper end. The two meet if every case has a label."}
      - {name: population, data_type: double, description: "The slice's cases, or the weights' sum if nearly all have a weighted label."}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}

  - name: notemart__unsure_bounds
    description: >-
      One row per task with unsure charts, model, class and metric. The figure itself leaves those charts out, and these
      are its least and greatest values with them in.
    config: {meta: {grain: "task, model, class, metric"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "The model's name in the study. Null for prevalence."}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}
      - {name: metric, data_type: varchar, description: "prevalence, ppv, npv, sensitivity, specificity or f1."}
      - {name: unsure, data_type: bigint, description: "The charts of the sample that were read and got no label."}
      - {name: low, data_type: double, description: "The figure if they all go against the model, or for prevalence if none has the class."}
      - {name: high, data_type: double, description: "The figure if they all agree with it, or for prevalence if all have the class."}
