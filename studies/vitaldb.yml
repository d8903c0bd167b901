# Postoperative risk in the 6,388 operations of VitalDB (Lee et al., CC BY 4.0).
# Download clinical_data.csv from https://physionet.org/content/vitaldb/1.0.0/ into the data folder.
version: 2

files:
  clinical_data: {numbers: [opstart, opend, adm, dis, icu_days]}

inputs:
  cases:
    from: clinical_data
    columns:
      {case_id: caseid, patient_id: subjectid, height_cm: height, weight_kg: weight, age_years: "replace(age, '>89', '90')",
       operation_minutes: (opend - opstart) / 60, days_since_admission: (opstart - adm) / 86400}
  notes: {from: clinical_data, columns: {case_id: caseid}, wide: [dx, opname]}
  labels:
    from: clinical_data
    columns: {case_id: caseid}
    wide:
      icu: icu_days > 0
      long_stay: case when dis >= adm then (dis - opend) / 86400 > 7 end  # one discharge precedes its admission
      death: death_inhosp

# The file has no dates. Predictions are made as the operation ends, when its name and length are known.
text:
  diagnosis: {note_types: dx, known_beforehand: true}
  operation: {note_types: opname, known_beforehand: true}

tasks: {icu: binary, long_stay: binary, death: binary}

clusterings:
  diagnosis: {fields: diagnosis, k: 11, experts: optype}
  operation: {fields: operation, k: 11, experts: optype}

folds: {count: 5, repeats: 3}

models:
  baseline:
    features:
      covariates: &baseline [sex, age_years, bmi, height_residual, operation_minutes]
  expert:
    features:
      covariates: [*baseline, optype]
  clusters:
    per_field: true
    features: {covariates: *baseline, clusters: {fields: &text [diagnosis, operation], k: 10}}
  tfidf:
    features: {covariates: *baseline, tfidf: {fields: *text, ngrams: 2}}
  embedding:
    features: {covariates: *baseline, embedding: *text}
  tabular:
    features:
      covariates: &tabular
        columns:
          - [*baseline, optype, asa, emop, department, approach, ane_type]
          - [preop_htn, preop_dm, preop_ecg, preop_pft, preop_hb, preop_pt, preop_na, preop_k, preop_alb]
          - &skewed [days_since_admission, preop_plt, preop_aptt, preop_gluc, preop_ast, preop_alt, preop_bun, preop_cr]
        log: *skewed
  combined:
    average: [tabular_and_vectors, boosted_clusters]

  # The members of `combined`, kept out of the marts.
  tabular_and_vectors:
    listed: false
    features: {covariates: *tabular, embedding: *text}
  boosted_clusters:
    listed: false
    features: {covariates: *tabular, clusters: {fields: *text, k: 10}}
    learner: {name: xgboost, trees: 200, depth: 4, rate: 0.05}
