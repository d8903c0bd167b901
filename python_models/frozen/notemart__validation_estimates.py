from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import frozen_estimates


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    predictions = dbt.ref("notemart__new_patient_predictions")
    labels = dbt.ref("notemart__sliced_labels")
    return frozen_estimates(Build.from_row(study), predictions, labels)
