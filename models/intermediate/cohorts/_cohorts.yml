models:
  - name: notemart__case_mentions
    config: {meta: {needs: [term_rules]}}
    description: One row per timeframe, case and row of text_mentions that is in one of its notes or codes.
  - name: notemart__rule_mentions
    config: {meta: {needs: [term_rules]}}
    description: One row per term rule, timeframe, case and mention, with the words around it.
  - name: notemart__case_windows
    description: One row per case, with the times between which its patient's rows belong to it.
  - name: notemart__case_codes
    config: {meta: {needs: [read_codes, study_coded_notes]}}
    description: One row per code and case that it belongs to.
  - name: notemart__case_measurements
    config: {meta: {needs: [read_measurements]}}
    description: One row per reading and case that it belongs to.
  - name: notemart__term_matches
    config: {meta: {needs: [term_rules]}}
    description: One row per term rule, timeframe and case that meets it, with the words around the first mention.
  - name: notemart__unanswered_cases
    config: {meta: {needs: [term_rules]}}
    description: One row per term rule, timeframe and case for which it has no answer, with the reason.
  - name: notemart__rule_matches
    description: One row per rule, timeframe and case that meets it, with the evidence.
  - name: notemart__excluded_cases
    config: {meta: {needs: [study_exclusions]}}
    description: One row per task and case that a rule excludes from it. A null task stands for KDIGO staging.
