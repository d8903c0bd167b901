from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import out_of_fold_intervals


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    predictions = dbt.ref("notemart__sliced_predictions")
    return out_of_fold_intervals(Build.from_row(study), predictions.filter("repeat = 1"))
