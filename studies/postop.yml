# Six postoperative complications from preoperative notes: a ladder from word vectors to a foundation model.
# index_at is the start of the operation. Give the labels death_30_days and delirium; the rest are derived.
# The language models need a GPU or many hours, so each is off until `--with NAME`.
version: 2
title: Complications after surgery, predicted from preoperative notes
partial: true

# A code without a date is taken for one of this stay, so give dates wherever codes reach further back.
rules:
  esrd: esrd
  pneumonia: &complication {any: pneumonia, from_day: 0, to_day: 30, undated_counts: true}
  dvt: {<<: *complication, any: dvt}
  pulmonary_embolism: {<<: *complication, any: pulmonary_embolism}

kdigo: {baseline: preoperative, exclude: esrd}

# Deaths and codes are taken to be known after discharge. Give the cases a followed_until where they are not.
tasks:
  death_30_days: {title: Death within 30 days, at_risk: &month {closes: 30 days, beyond_stay: true}}
  aki: {title: Acute kidney injury, label: {kdigo: any_stage}, exclude: esrd, at_risk: [in_hospital, 7 days]}
  pneumonia: {title: Pneumonia, label: {rule: pneumonia}, at_risk: *month}
  dvt: {title: Deep vein thrombosis, label: {rule: dvt}, at_risk: *month}
  pulmonary_embolism: {title: Pulmonary embolism, label: {rule: pulmonary_embolism}, at_risk: *month}
  # A case that was not screened has no label, and is left out.
  delirium: {title: Delirium, at_risk: in_hospital, limits: {missing_rate: {warn: none}}}

folds: {count: 5, repeats: 1, inner: 5}

evaluation:
  ladder: [word2vec, doc2vec, fasttext, glove, minilm, pretrained, self_supervised, one_label, foundation]

embedders:
  glove: {vectors_file: glove.txt}
  clinical_bert: &bert emilyalsentzer/Bio_ClinicalBERT

tunings:
  self_supervised: {recipe: self_supervised, model: *bert}
  one_label: {recipe: one_label, model: *bert}
  foundation: {recipe: foundation, model: *bert, batch: 48, probes: ["The patient had a laparoscopic ___."]}
  biogpt: {recipe: foundation, model: microsoft/biogpt, rate: 5e-6, probes: ["The patient had a laparoscopic ___"]}

models:
  # The paper found that logistic regression ties XGBoost, and it is far cheaper.
  word2vec: &rung
    features: {embedding: {fields: text, embedder: word2vec, epochs: 10}}
    learner: {name: logistic, c: [0.01, 1, 10]}
    tune_by: auprc
  doc2vec: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: doc2vec_dm}}}
  fasttext: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: fasttext, epochs: 10}}}
  glove: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: glove}}}
  minilm: {<<: *rung, features: {embedding: text}}
  pretrained: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: clinical_bert}}}
  self_supervised: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: self_supervised}}}
  one_label: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: one_label}}}
  foundation: {<<: *rung, enabled: false, features: {embedding: &tuned {fields: text, embedder: foundation}}}
  biogpt: {<<: *rung, enabled: false, features: {embedding: {fields: text, embedder: biogpt}}}

  foundation_heads: {enabled: false, tuned: foundation}
  foundation_xgboost:
    <<: *rung
    enabled: false
    features: {embedding: *tuned}
    learner: {name: xgboost, trees: 100, rate: [0.1, 0.15, 0.3], depth: [4, 5, 6, 7, 8], min_child_weight: [1, 2, 4]}
  foundation_forest: {<<: *rung, enabled: false, features: {embedding: *tuned}, learner: {name: random_forest, depth: [4, 0]}}
  foundation_and_tabular:
    <<: *rung
    enabled: false
    features:
      embedding: *tuned
      # As in the paper, a covariate that is over half missing is left out.
      covariates: &covariates {columns: [age_years, sex, bmi, asa], optional: [bmi, asa], missing: drop}

  # These also read each test's and vital sign's last value before the operation. They are skipped if there is none.
  labs: {<<: *rung, features: &labs {covariates: *covariates, measurements: {window: 30 days, summaries: last}}}
  foundation_and_labs: {<<: *rung, enabled: false, features: {<<: *labs, embedding: *tuned}}

  # Compared with the others on just the cases that have this column.
  calculator: {imported: calculator_risk}

explain: {foundation_heads: {sample: 200}}
