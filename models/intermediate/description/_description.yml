models:
  - name: notemart__flow_counts
    description: One row per task and step of its flow of cases, with no count hidden.
