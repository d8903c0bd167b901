models:
  - name: notemart__frozen_predictions
    description: One row per case, frozen model and class.
    config: {meta: {grain: "case_id, task, model, class"}}
    columns:
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: patient_id, data_type: varchar, description: "{{ doc('notemart__patient_id') }}"}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: The frozen model's name in the study.}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('notemart__label') }}"}
      - {name: score, data_type: double, description: The score. Higher means more likely.}
      - {name: score_kind, data_type: varchar, description: "probability, margin, rule or value."}
      - {name: predicted, data_type: varchar, description: "{{ doc('notemart__predicted') }}"}
      - name: was_in_training
        data_type: boolean
        description: Whether the model learnt from this patient; null if unknown. Only false counts in a metric.
      - {name: weight, data_type: double, description: "{{ doc('notemart__weight') }}"}

  - name: notemart__frozen_metrics
    description: One row per frozen model, class, slice and metric, on labelled cases of patients that it never saw.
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
      - name: value_at_freezing
        data_type: double
        description: The cross-validated figure over all cases when the model was frozen.
      - name: is_overlap_known
        data_type: boolean
        description: Whether these patients are known to be new to the model.

  - name: notemart__score_drift
    description: One row per frozen model, class and period, over the cases of new patients.
    config: {meta: {grain: "model, class, period"}}
    columns:
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: period, data_type: varchar, description: "The month of index_at, such as 2024-03, or `all`."}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: mean_score, data_type: double, description: The mean score.}
      - name: stability_index
        data_type: double
        description: >-
          The population stability index against the out-of-fold scores at freezing, less what chance adds to it in
          samples of these sizes.
      - name: is_overlap_known
        data_type: boolean
        description: Whether these patients are known to be new to the model.
      - name: p_value
        data_type: double
        description: How often chance would move the scores as far, with the patient as the unit. At least 0.001.
      - name: verdict
        data_type: varchar
        description: >-
          If p_value is under 0.025, `shifting` from an index of 0.1 and `shifted` from 0.25. Otherwise `stable`.
