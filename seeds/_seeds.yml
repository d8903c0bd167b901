# The library reads these files itself, so `dbt run` needs no `dbt seed`. The tables are for looking things up.
seeds:
  - name: notemart__code_sets
    description: One row per shipped code set, code system and pattern, with its source.
    config:
      column_types: {code_set: varchar, code_system: varchar, pattern: varchar, description: varchar, source: varchar}
  - name: notemart__cues
    description: >-
      One row per cue of the assertion engine. A `before` or `after` cue reaches that many words, as far as a `stop`.
      An `ignore` cue hides others, `settles` rules the assertion out for the words after it, `retracts` looks back
      past any stop, `fulfils` says that a plan was carried out, and a `section` cue is a heading.
    config:
      column_types: {assertion: varchar, role: varchar, pattern: varchar, reach: integer}
