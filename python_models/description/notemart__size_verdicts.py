from typing import Any

from notemart.steps.build import Build
from notemart.steps.description import size_verdicts


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    fits = dbt.ref("notemart__final_fits")
    task_labels = dbt.ref("notemart__task_labels")
    predictions = dbt.ref("notemart__predictions")
    flow_counts = dbt.ref("notemart__flow_counts")
    return size_verdicts(build, fits, task_labels, predictions, flow_counts)
