# Kidney injury after children's heart surgery, from the text of diagnoses and operations (Sharabiani et al.).
# With cases and measurements alone it gives the KDIGO stages. index_at is the end of bypass.
# To change anything, start your own file with `include: aki`.
version: 2
partial: true

# Notes such as "155516. Cardiac conduit failure; 103604. ..." become ordered codes.
coded_notes: {diagnosis: diagnosis, operation: operation}

# These are the lists that a surgeon has as the operation ends. Discharge codes are not known by then.
text:
  diagnosis: {note_types: diagnosis, code_systems: diagnosis, known_beforehand: true}
  operation: {note_types: operation, code_systems: operation, known_beforehand: true}

rules: {esrd: esrd}

kdigo: {baseline: preoperative, creatinine_hours: 168, urine_hours: 48, exclude: esrd}

tasks:
  creatinine_ratio: {kind: continuous, label: {kdigo: creatinine_ratio}}
  hours_under_0_5: {kind: continuous, label: {kdigo: hours_under_0_5}}
  hours_under_0_3: {kind: continuous, label: {kdigo: hours_under_0_3}}
  kdigo_stage: {kind: ordinal, classes: [0, 1, 2, 3], label: {kdigo: stage}}
  severe_aki: {label: {kdigo: stage_2_or_more}}

folds: {count: 10, repeats: 250}

# Text goes to a service only once you list its host under privacy.allowed_hosts.
services:
  openai: {url: "https://api.openai.com/v1", key_variable: OPENAI_API_KEY}
  gemini:
    url: https://generativelanguage.googleapis.com/v1beta/openai
    provider: gemini
    key_variable: GEMINI_API_KEY

embedders:
  pubmedbert: NeuML/pubmedbert-base-embeddings-matryoshka
  openai: {service: openai, model: text-embedding-3-large}
  gemini: {service: gemini, model: gemini-embedding-2, task: classification}

# Titles and abstracts on the subject, in the columns anchor and positive of pairs.csv.
tunings:
  contrastive: {recipe: contrastive, model: sentence-transformers/all-MiniLM-L6-v2, pairs: pairs, field: diagnosis}

# As many clusters as the experts' groupings have. For an LLM's labels, define it under `llms` and name it here.
clusterings:
  diagnosis: {fields: diagnosis, k: 11, experts: diagnosis_group}
  operation: {fields: operation, k: 15, experts: operation_group}
  patients: {fields: [diagnosis, operation], k: 10, starts: 100}

models:
  baseline: &model
    tasks: severe_aki
    learner: {name: logistic, c: inf}  # no penalty
    features:
      covariates: &baseline
        columns: &columns [sex, age_years, bmi, height_residual, operation_minutes]
        missing: fill  # an indicator of a few gaps would get a huge weight without a penalty
  expert: {tasks: severe_aki, average: [expert_diagnosis, expert_operation]}
  expert_diagnosis:
    {<<: *model, listed: false, features: {covariates: {<<: *baseline, columns: [*columns, diagnosis_group]}}}
  expert_operation:
    {<<: *model, listed: false, features: {covariates: {<<: *baseline, columns: [*columns, operation_group]}}}

  minilm: &clusters
    <<: *model
    per_field: true
    features: {covariates: *baseline, clusters: &text [diagnosis, operation]}
  bag_of_codes:
    <<: *clusters
    features: {covariates: *baseline, clusters: {fields: *text, embedder: bag_of_codes}}
  minilm_and_expert: {tasks: severe_aki, stack: [minilm, expert]}

  # Off until `--with NAME`: these take hours, download a large model, or call a service.
  doc2vec:
    <<: *clusters
    enabled: false
    repeats: 1
    features:
      covariates: *baseline
      clusters:
        {fields: *text, embedder: [doc2vec_dbow, doc2vec_dm], epochs: [10, 100, 1000], dimensions: [40, 400, 4000]}
  contrastive:
    <<: *clusters
    enabled: false
    features: {covariates: *baseline, clusters: {fields: *text, embedder: contrastive}}
  pubmedbert:
    <<: *clusters
    enabled: false
    features: {covariates: *baseline, clusters: {fields: *text, embedder: pubmedbert}}
  openai:
    <<: *clusters
    enabled: false
    features: {covariates: *baseline, clusters: {fields: *text, embedder: openai}}
  gemini:
    <<: *clusters
    enabled: false
    features: {covariates: *baseline, clusters: {fields: *text, embedder: gemini}}
  ai_ensemble: {tasks: severe_aki, enabled: false, average: {openai: 2, gemini: 1}}
  ai_and_expert: {tasks: severe_aki, enabled: false, average: {openai: 2, gemini: 1, expert: 0.2}}
