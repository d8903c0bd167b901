# A tour on SYNTHETIC data, which notemart generates when --data is left out or names an empty folder.
# Its scores show that the software works. They are not clinical evidence.
version: 1
synthetic: true
partial: true

text:
  diagnosis: [diagnosis, progress]  # progress notes follow the operation, so predictions never see them
  operation: operation

tasks:
  long_stay: binary
  stay_days: continuous

folds: {count: 5, repeats: 2}

models:
  baseline:
    features:
      covariates: &baseline [sex, age_years, bmi, height_residual, operation_minutes]
  expert:
    features:
      covariates: [*baseline, expert_group]
  clusters:
    per_field: true
    features: {covariates: *baseline, clusters: {fields: &text [diagnosis, operation], k: 7}}
  tfidf:
    features: {covariates: *baseline, tfidf: *text}
    learner: {name: logistic, c: [1, 10]}
  embedding:
    features: {covariates: *baseline, embedding: *text}
    learner: {name: logistic, c: 10}
  ensemble:
    average: {tfidf: 2, embedding: 1}
  calculator:
    imported: calculator_risk
    tasks: long_stay
