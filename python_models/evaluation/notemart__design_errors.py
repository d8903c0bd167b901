from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import errors_of_designs


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    predictions = dbt.ref("notemart__weighted_predictions")
    return errors_of_designs(Build.from_row(study), predictions)
