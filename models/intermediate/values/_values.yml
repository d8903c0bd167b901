models:
  - name: notemart__window_values
    description: >-
      One row per window that a model reads, case, and measurement or field of a report that is in it or may be.
      `left_out` says why one is not summarised. A field has no value yet.
  - name: notemart__value_names
    description: One row per window, name as it is written, unit and reason for leaving values out, with their number.
  - name: notemart__value_summaries
    description: >-
      One row per window, case, name and unit, with the lowest, highest, last and mean value and their count.
      `source` is `measurements` or a report's name. `window_hours` is null for a phenotype's whole record.
      `name` is the commonest spelling, and for a field with classes `field: class`, whose values are 1 or 0.
      `is_copy` marks a row that repeats another in a second unit, which a model asked for.
  - name: notemart__value_gaps
    description: One row per model, task and fault in the values that it reads, for which it cannot run.
  - name: notemart__values_left_out
    description: One row per measurement or report, and reason why some in a model's window are not read, with their number.
  - name: notemart__passed_over_units
    description: >-
      One row per model, window, name whose unit it states, and unit in the data that cannot be converted to that.
      `was_met` says that a frozen model passed over it in training too.
