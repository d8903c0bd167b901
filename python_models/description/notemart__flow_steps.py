from typing import Any

from notemart.steps.description import flow_steps


def model(dbt: Any, session: Any) -> Any:
    counts = dbt.ref("notemart__flow_counts")
    return flow_steps(counts)
