from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import prevalence_intervals


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    labels = dbt.ref("notemart__sliced_labels")
    shares = dbt.ref("notemart__class_shares")
    return prevalence_intervals(Build.from_row(study), labels, shares)
