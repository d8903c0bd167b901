models:
  - name: notemart__embeddings
    config: {meta: {needs: [vectors]}}
    description: One row per embedder and distinct text. It joins to documents on text_hash.
  - name: notemart__outgoing_texts
    config: {meta: {needs: [services]}}
    description: One row per text that this build sends to a service to embed or to read, exactly as it is sent.
  - name: notemart__masked_texts
    config: {meta: {needs: [masked_terms]}}
    description: One row per text field and distinct note or code that has a term which defines a phenotype's label.
