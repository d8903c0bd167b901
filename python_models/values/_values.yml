models:
  - name: notemart__unit_conversions
    description: >-
      One row per window, name, unit as it is written, and unit that it is summarised in. An empty unit is none.
      Units that cannot be converted to each other stay apart.
