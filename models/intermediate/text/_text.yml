models:
  - name: notemart__case_notes
    description: One row per note and case that it belongs to.
  - name: notemart__document_parts
    description: One row per case, text field, timeframe and note or code, with the reason if it is left out.
  - name: notemart__documents
    description: One row per case, text field and timeframe that has text. It names its notes by their hashes.
  - name: notemart__part_texts
    description: One row per note and distinct code, with the text that rules read under each `text_hash`.
  - name: notemart__texts
    description: The text under each hash that a document may name. A hash can have several rows.
  - name: notemart__unmasked_documents
    description: One row per row of documents, with the text that a reviewer reads.
  - name: notemart__notes_not_english
    config: {meta: {needs: [term_rules, reports_topic]}}
    description: One row per note that a term rule or the report rules did not read, since it is not in English.
