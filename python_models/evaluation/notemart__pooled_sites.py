from typing import Any

from notemart.steps.build import Build
from notemart.steps.sites import pooled_sites


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    labels = dbt.ref("notemart__task_labels")
    attributes = dbt.ref("notemart__case_attributes")
    return pooled_sites(Build.from_row(study), labels, attributes)
