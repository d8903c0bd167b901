models:
  - name: notemart__shap_values
    description: One row per explained task, model, class, case and word.
  - name: notemart__final_fits
    description: One row per task and model, with its number of parameters and a linear one's strongest weights.
  - name: notemart__probe_answers
    description: One row per tuning and probe. It also exports the tunings that ask for it.
