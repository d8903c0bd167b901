name: notemart
version: "0.2.0"
profile: notemart
require-dbt-version: [">=1.11.0", "<1.13.0"]

model-paths: [models, python_models]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  notemart:
    +materialized: table
    +pre-hook: "{{ notemart.keep_tables() }}"
    marts:
      +contract: {enforced: true}
      # `dbt build --select +tag:notemart_kdigo` builds one capability, with what it needs.
      clusters: {+tags: notemart_clusters}
      cohorts: {+tags: notemart_cohorts}
      description: {+tags: notemart_description}
      evaluation: {+tags: notemart_evaluation}
      explanations: {+tags: notemart_explanations}
      frozen: {+tags: notemart_frozen}
      kdigo: {+tags: notemart_kdigo}
      labels: {+tags: notemart_labels}
      prediction: {+tags: notemart_prediction}
      reports: {+tags: notemart_reports}
      run: {+tags: notemart_run}
