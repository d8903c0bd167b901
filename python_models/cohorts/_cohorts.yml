models:
  - name: notemart__code_set_members
    config: {meta: {needs: [code_rules]}}
    description: One row per code set that a rule names, and spelling in the data of a code in it.
  - name: notemart__code_matches
    config: {meta: {needs: [code_rules]}}
    description: One row per code rule, timeframe and case that meets it, or that missing dates leave undecided.
  - name: notemart__text_mentions
    config: {meta: {needs: [term_rules]}}
    description: One row per term rule, distinct text and mention, with the words around it.
