models:
  - name: notemart__cluster_runs
    description: One row per clustering, run and case. Cluster numbers are matched to those of run 1.
  - name: notemart__partition_agreement
    description: One row per clustering and expert grouping, and one without a grouping for its stability.
  - name: notemart__cluster_wording
    description: One row per clustering, labelled run and cluster, with its most telling terms and phrases.
  - name: notemart__llm_labels
    description: One row per clustering, labelled run, cluster and LLM.
  - name: notemart__llm_accounts
    description: One row per clustering, expert grouping and LLM.
  - name: notemart__cluster_associations
    description: One row per clustering, cluster and task, with Kendall's tau, its p-value and the odds ratio.
