models:
  - name: notemart__given_labels
    description: One row per label of a task in the study. `label` is null if the value is not one of its classes.
  - name: notemart__original_labels
    description: One row per task and case that was given a label or has a derived one, with the time of its first event.
  - name: notemart__risk_windows
    description: >-
      One row per task and case, with its moment of prediction and window at risk. `follow_up` is `complete`, `lost`,
      `ongoing`, `assumed` to be complete where the case has no end, or `undated` where it has no index_at.
  - name: notemart__case_outcomes
    description: >-
      One row per task and case, with its label within the window and `known_at`, when that was settled.
      `status` is `outcome` or `none` where there is a label. Otherwise the outcome came `before` the prediction, `early`
      or `after` the window, follow-up was `lost`, `ongoing` or `undated`, or a derived label's source went `unseen`.
  - name: notemart__ineligible_cases
    description: One row per task and case that its `only`, `exclude` or `first_case` leaves out.
  - name: notemart__task_cases
    description: One row per task and case, with its label and any reason for leaving it out.
  - name: notemart__task_labels
    description: One row per task and case in its population.
  - name: notemart__case_reasons
    description: One row per task and case, with the reason why it was not analysed, or else its label.
  - name: notemart__derived_labels
    description: One row per task and case whose label follows from a rule or from KDIGO, with the time at which it was first met.
  - name: notemart__label_codes
    description: One row per task and code that defines its label.
  - name: notemart__verdicts
    description: One row per task, case and round of review.
  - name: notemart__disputed_labels
    description: One row per task and case on which the reviewers of its latest round differ.
  - name: notemart__label_groups
    config: {meta: {needs: [read_cases]}}
    description: One row per case and site, slice or year in which labels could drift.
  - name: notemart__labeller_agreement
    description: One row per task and pair of labellers, with Cohen's kappa.
  - name: notemart__covariate_strengths
    description: One row per task and covariate, with the AUROC or correlation that it reaches alone.
  - name: notemart__label_measures
    description: One row per check, task and thing that SQL measures or finds at fault.
  - name: notemart__review_scores
    description: One row per reviewed task, informative model, class and case, with its mean out-of-fold score.
  - name: notemart__review_items
    description: The review queue with each case's text, for the sheet. It is not published.
  - name: notemart__case_strata
    description: One row per task that names its strata and case, with its stratum.
  - name: notemart__given_designs
    description: One row per task whose labels were sampled elsewhere and case that they stand for.
  - name: notemart__design_cases
    description: One row per task that has a design and case that the design covers. A judged case has a weight.
  - name: notemart__undesigned_cases
    description: One row per case of each phenotype that is partly labelled, by no design that accounts for its population.
  - name: notemart__case_traits
    description: One row per such case and rule, code, slice or model, with a value from 0 to 1.
  - name: notemart__unlabelled_tasks
    description: One row per task that has no label, with the fault if it should have some.
