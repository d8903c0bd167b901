# A tour on SYNTHETIC data, which notemart generates when --data is left out or names an empty folder.
# Its scores show that the software works. They are not clinical evidence.
version: 2
title: Children's heart operations
description: A tour of notemart on synthetic patients. It predicts their stay and reoperation, and finds two conditions.
synthetic: true
partial: true

text:
  diagnosis: [diagnosis, progress]  # progress notes follow the operation, so predictions never see them
  operation: operation
  codes: {code_systems: icd10cm}
  history: history

reports:
  echo: {note_types: echo}
  renal: {note_types: renal}

rules:
  coded_aki: {any: aki, from_day: 0, to_day: 30}
  esrd: {any: esrd, to_day: 0}
  fontan_codes: fontan
  fontan_terms: {field: history, terms: [fontan, tcpc], fuzzy: true, implied_by: fontan obstruction}

kdigo: {baseline: preoperative, exclude: esrd}

tasks:
  long_stay: {title: A stay of over six days, at_risk: in_hospital}
  stay_days: {title: Length of stay in days, kind: continuous, at_risk: in_hospital}
  reoperation:
    title: Reoperation within 30 days
    description: An unplanned second operation, predicted a day after the first.
    predict_at: 24 hours
    at_risk: 30 days
  severe_aki: {title: Severe kidney injury, purpose: phenotype, label: {kdigo: stage_2_or_more}, exclude: esrd}
  fontan: {title: An earlier Fontan operation, purpose: phenotype}  # every 60th label is wrong

clusterings:
  operation: {fields: operation, k: 7, experts: expert_group}
  codes: {fields: codes, embedder: bag_of_codes, k: 4, experts: expert_group}

cohorts:
  coded_aki: coded_aki
  fontan_terms: fontan_terms
  likely_fontan: {model: fontan_stack, task: fontan, threshold: {ppv: 0.9}}

evaluation:
  primary_comparison: [tfidf, baseline]
  learning_curve: [0.2, 0.5, 1]
  site_transfer: true
  retrained: [svm, baseline]
  temporal: 2023-01-01

# Two of the wrong labels are on cases with the same text as others.
quality: {accepted: [{check: conflicting_text, task: fontan}]}

folds: {count: 5, repeats: 2}

models:
  baseline:
    tasks: &stay [long_stay, stay_days]
    features:
      covariates: &baseline [sex, age_years, bmi, height_residual, operation_minutes]
  expert:
    tasks: *stay
    features:
      covariates: [*baseline, expert_group]
  clusters:
    tasks: *stay
    per_field: true
    features: {covariates: *baseline, clusters: {fields: &text [diagnosis, operation], k: 7}}
  tfidf:
    tasks: *stay
    features: {covariates: *baseline, tfidf: *text}
    learner: {name: logistic, c: [1, 10]}
  embedding:
    tasks: *stay
    features: {covariates: *baseline, embedding: *text}
    learner: {name: logistic, c: 10}
  ensemble:
    tasks: *stay
    average: {tfidf: 2, embedding: 1}
  word_vectors:
    tasks: long_stay
    repeats: 1
    threshold: 0.5
    features: {covariates: *baseline, embedding: {fields: diagnosis, embedder: word2vec, dimensions: 20, epochs: 10}}
  stack:
    tasks: long_stay
    stack: [expert, tfidf]
  labs:
    title: Age and blood tests
    tasks: reoperation
    features:
      covariates: age_years
      measurements: {names: [albumin, hemoglobin, lactate], window: 3 days, summaries: [highest, last]}
    learner: logistic
  icd_rule: {rule: {severe_aki: coded_aki, fontan: fontan_codes}}
  term_rule: {tasks: fontan, rule: fontan_terms}
  svm: {tasks: fontan, features: {tfidf: history}, learner: linear_svm}
  codes_then_text: {tasks: fontan, cascade: [icd_rule, svm]}
  fontan_stack: {tasks: fontan, stack: [icd_rule, term_rule, svm]}
  calculator:
    imported: calculator_risk
    tasks: long_stay

explain:
  tfidf: {sample: 60, cases: synthetic-0001, evaluations: 20}
