models:
  - name: notemart__validations
    description: One row per expectation that Great Expectations ran.
  - name: notemart__label_doubts
    description: One row per reviewed task and case, with the best model's confidence in its label.
  - name: notemart__case_fingerprints
    description: One row per case with a hash of its notes, if verdicts are bound to text. Otherwise it is empty.
  - name: notemart__sample_verdicts
    config: {meta: {needs: [samples]}}
    description: One row per sample, chart and reviewer, with the verdict that stands.
  - name: notemart__sample_cases
    config: {meta: {needs: [samples]}}
    description: One row per sample and case of its frame that is in the population, with any label and its weights.
  - name: notemart__unlike_traits
    description: One row per task without a design and trait in which its labelled cases plainly differ from the rest.
