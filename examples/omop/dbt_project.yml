# A dbt project that runs notemart on tables of the OMOP common data model, version 5.4. A case is a person.
name: omop_example
profile: notemart

flags:
  send_anonymous_usage_stats: false

vars:
  notemart_study: fontan
  notemart_out: out
  notemart_cases: omop_cases
  notemart_notes: omop_notes
  notemart_codes: omop_codes
  notemart_measurements: omop_measurements
