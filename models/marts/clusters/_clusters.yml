models:
  - name: notemart__cluster_members
    description: One row per clustering and case with text, from the tightest run.
    config: {meta: {grain: "clustering, case_id"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: cluster, data_type: integer, description: "{{ doc('notemart__cluster') }}"}
      - name: similarity
        data_type: double
        description: The cosine to the cluster's centroid, or for bag of codes the negated distance.

  - name: notemart__cluster_profiles
    description: >-
      One row per cluster. Each term and phrase occurs in at least 11 patients, or 11 cases where there are no
      patient ids. They are the notes' own words, and can include names.
    config: {meta: {grain: "clustering, cluster"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: cluster, data_type: integer, description: "{{ doc('notemart__cluster') }}"}
      - {name: label, data_type: varchar, description: A name made from the cluster's own words.}
      - {name: size, data_type: bigint, description: The number of cases in it.}
      - {name: mean_similarity, data_type: double, description: The mean similarity of its cases.}
      - {name: top_terms, data_type: varchar, description: The words that most set it apart from other cases.}
      - name: typical_phrases
        data_type: varchar
        description: The code descriptions or short phrases that most set it apart.
      - {name: map_x, data_type: double, description: Its centre on the first principal component of all the centres.}
      - {name: map_y, data_type: double, description: Its centre on the second.}
      - name: patients
        data_type: bigint
        description: The number of patients in it. A case without a patient id counts as one.

  - name: notemart__cluster_agreement
    description: One row per clustering and expert grouping, as means over runs with 95% t intervals.
    config: {meta: {grain: "clustering, expert_grouping"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: expert_grouping, data_type: varchar, description: "{{ doc('notemart__expert_grouping') }}"}
      - {name: ari, data_type: double, description: The adjusted Rand index.}
      - {name: ari_ci_low, data_type: double, description: The lower end of its interval.}
      - {name: ari_ci_high, data_type: double, description: The upper end of its interval.}
      - {name: ami, data_type: double, description: The adjusted mutual information.}
      - {name: ami_ci_low, data_type: double, description: The lower end of its interval.}
      - {name: ami_ci_high, data_type: double, description: The upper end of its interval.}
      - {name: runs, data_type: integer, description: Runs of k-means from different seeds.}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}

  - name: notemart__cluster_stability
    description: One row per cluster, and one with a null cluster for the clustering as a whole.
    config: {meta: {grain: "clustering, cluster"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: cluster, data_type: integer, description: "{{ doc('notemart__cluster') }}"}
      - name: overlap
        data_type: double
        description: >-
          For a cluster, the mean Jaccard index with its match in other runs. For the whole, the share of cases in
          matched clusters.
      - {name: ari, data_type: double, description: The mean adjusted Rand index between two runs.}
      - {name: ami, data_type: double, description: The mean adjusted mutual information between two runs.}
      - {name: runs, data_type: integer, description: Runs of k-means from different seeds.}

  - name: notemart__cluster_outcomes
    description: One row per cluster and binary, ordinal or continuous task.
    config: {meta: {grain: "clustering, cluster, task"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: cluster, data_type: integer, description: "{{ doc('notemart__cluster') }}"}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - name: kendall_tau
        data_type: double
        description: Tau-b between being in the cluster and the label, averaged over the runs.
      - {name: p_value, data_type: double, description: "{{ doc('notemart__p_value') }}"}
      - name: p_adjusted
        data_type: double
        description: Bonferroni's adjustment, over every cluster and task of the clustering.
      - name: odds_ratio
        data_type: double
        description: For a binary task, the odds inside the cluster over those outside.
      - {name: odds_ratio_ci_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: odds_ratio_ci_high, data_type: double, description: The upper end of its 95% interval.}
      - name: mean_inside
        data_type: double
        description: The mean label in the cluster. Ordinal classes count from 0.
      - {name: mean_outside, data_type: double, description: The mean label of the other cases.}
      - {name: members, data_type: bigint, description: Labelled cases in the cluster.}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - name: effective_n
        data_type: double
        description: The fewest independent cases that n is worth. It is the patients, if each has as many cases.
      - name: slice
        data_type: varchar
        description: "`all`, or `labelled` where the labelled cases are no plain sample, since these figures use no weights."

  - name: notemart__cluster_labels
    description: >-
      One row per cluster, run and labeller. Clusters are matched across runs, so one number lines their labels up.
    config: {meta: {grain: "clustering, cluster, run, labeller"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: run, data_type: integer, description: The run of k-means. Run 1 is the one in cluster_members.}
      - {name: cluster, data_type: integer, description: "{{ doc('notemart__cluster') }}"}
      - name: labeller
        data_type: varchar
        description: "`terms` for the cluster's own words, or an LLM's name in the study."
      - {name: short_label, data_type: varchar, description: A name of a few words.}
      - {name: long_label, data_type: varchar, description: A longer description.}
      - {name: reason, data_type: varchar, description: Why the LLM gave no label.}

  - name: notemart__partition_accounts
    description: One row per clustering, expert grouping and LLM, which was not told which partition was whose.
    config: {meta: {grain: "clustering, expert_grouping, llm"}}
    columns:
      - {name: clustering, data_type: varchar, description: "{{ doc('notemart__clustering') }}"}
      - {name: expert_grouping, data_type: varchar, description: "{{ doc('notemart__expert_grouping') }}"}
      - {name: llm, data_type: varchar, description: The LLM's name in the study.}
      - {name: partition_1, data_type: varchar, description: "What was shown as partition 1: clusters or experts."}
      - {name: partition_2, data_type: varchar, description: What was shown as partition 2.}
      - {name: account, data_type: varchar, description: The LLM's account of how the two differ.}
      - {name: reason, data_type: varchar, description: Why the LLM gave no account.}
