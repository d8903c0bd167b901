from typing import Any

from notemart.steps.clusters import cluster_associations


def model(dbt: Any, session: Any) -> Any:
    members = dbt.ref("notemart__cluster_runs")
    labels = dbt.ref("notemart__task_labels")
    tasks = dbt.ref("notemart__study_tasks")
    return cluster_associations(members, labels, tasks)
