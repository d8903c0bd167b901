models:
  - name: notemart__token_importance
    description: One row per explained model and word that at least 11 of the sampled patients have.
    config: {meta: {grain: "task, model, class, field, token"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: field, data_type: varchar, description: The text field.}
      - {name: token, data_type: varchar, description: "The word, in lower case."}
      - name: mean_shap_value
        data_type: double
        description: Its mean effect on the score, in the cases that have it.
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}

  - name: notemart__case_explanations
    description: One row per chosen case and each of the ten words that move its score most.
    config: {meta: {grain: "task, model, class, case_id, field, span_start"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: field, data_type: varchar, description: The text field.}
      - {name: span_start, data_type: bigint, description: "Where the word starts in the field's text, from 0."}
      - {name: token, data_type: varchar, description: "The word, in lower case."}
      - {name: shap_value, data_type: double, description: Its effect on the score.}

  - name: notemart__top_terms
    description: >-
      One row per linear model and each of its 15 highest and lowest terms. Each occurs in at least 11 patients.
    config: {meta: {grain: "task, model, class, field, term"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: field, data_type: varchar, description: The text field.}
      - {name: term, data_type: varchar, description: "The word, phrase or code."}
      - {name: weight, data_type: double, description: Its coefficient in the model of all labelled cases.}

  - name: notemart__language_probes
    description: One row per tuning and probe.
    config: {meta: {grain: "tuning, task, probe"}}
    columns:
      - {name: tuning, data_type: varchar, description: The tuning's name in the study.}
      - {name: task, data_type: varchar, description: "The first task that it serves, where a tuning gives several models."}
      - {name: probe, data_type: varchar, description: The sentence that was given.}
      - name: before
        data_type: varchar
        description: The untuned model's likeliest words for the blank, or its completion.
      - {name: after, data_type: varchar, description: The tuned model's.}
