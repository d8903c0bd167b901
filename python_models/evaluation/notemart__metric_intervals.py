from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import out_of_fold_intervals


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    predictions = dbt.ref("notemart__predictions")
    labels = dbt.ref("notemart__sliced_labels")
    models = dbt.ref("notemart__study_models")
    return out_of_fold_intervals(Build.from_row(study), predictions, labels, models)
