from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import held_out_estimates


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    predictions = dbt.ref("notemart__held_out_predictions")
    return held_out_estimates(Build.from_row(study), predictions)
