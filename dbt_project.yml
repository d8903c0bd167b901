name: notemart
version: "0.1.0"
profile: notemart
require-dbt-version: [">=1.11.0", "<1.13.0"]

model-paths: [models, python_models]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  notemart:
    +materialized: table
    marts:
      +contract: {enforced: true}
