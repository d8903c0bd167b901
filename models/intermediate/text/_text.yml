models:
  - name: notemart__case_notes
    description: One row per note and case that it belongs to.
  - name: notemart__document_parts
    description: One row per case, text field, timeframe and note or code, with the reason if it is left out.
  - name: notemart__documents
    description: One row per case, text field and timeframe that has text. `unmasked_text` is null unless terms were masked.
  - name: notemart__notes_not_english
    config: {meta: {needs: [term_rules, reports_topic]}}
    description: One row per note that a term rule or the report rules did not read, since it is not in English.
