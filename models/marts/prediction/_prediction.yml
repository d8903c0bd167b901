models:
  - name: notemart__folds
    description: One row per repeat and labelled case. All tasks and models share these folds.
    config: {meta: {grain: "repeat, case_id"}}
    columns:
      - {name: repeat, data_type: integer, description: "{{ doc('notemart__repeat') }}"}
      - {name: fold, data_type: integer, description: "{{ doc('notemart__fold') }}"}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: patient_id, data_type: varchar, description: "{{ doc('notemart__patient_id') }}"}

  - name: notemart__predictions
    description: >-
      One row per case, task, model and class. Labelled cases have the first repeat's out-of-fold score, and the
      rest that of a model fitted on all labelled cases.
    config: {meta: {grain: "task, model, class, case_id"}}
    columns:
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: patient_id, data_type: varchar, description: "{{ doc('notemart__patient_id') }}"}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('notemart__label') }}"}
      - name: score
        data_type: double
        description: "Higher means likelier to have the class. For a continuous task, the predicted value."
      - {name: score_kind, data_type: varchar, description: "probability, margin, rule or value."}
      - {name: predicted, data_type: varchar, description: "{{ doc('notemart__predicted') }}"}
      - {name: fold, data_type: integer, description: "{{ doc('notemart__fold') }}"}
      - name: ranking_score
        data_type: double
        description: >-
          What AUROC, AUPRC and the curves order the cases by. It is the score, unless the model's folds are on
          different scales: then it is the score's percentile within its fold. Null for an unlabelled case.
      - {name: weight, data_type: double, description: "{{ doc('notemart__weight') }}"}

  - name: notemart__model_fits
    description: One row per task, model, repeat and fold, with what was decided from its training cases.
    config: {meta: {grain: "task, model, repeat, fold"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: repeat, data_type: integer, description: "{{ doc('notemart__repeat') }}"}
      - {name: fold, data_type: integer, description: "{{ doc('notemart__fold') }}"}
      - name: threshold
        data_type: double
        description: "The lowest score called positive. Null if the task is not binary, or no threshold met the aim."
      - name: chosen
        data_type: varchar
        description: "JSON: the search's winners, the calibration slope, ensemble weights, and any unused covariates."
