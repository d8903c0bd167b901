# The library reads these files itself, so `dbt run` needs no `dbt seed`. The tables are for looking things up.
seeds:
  - name: notemart__code_sets
    description: One row per shipped code set, code system and pattern, with its source.
    config:
      column_types: {code_set: varchar, code_system: varchar, pattern: varchar, description: varchar, source: varchar}
