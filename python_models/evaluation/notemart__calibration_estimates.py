from typing import Any

from notemart.steps.evaluation import calibration


def model(dbt: Any, session: Any) -> Any:
    predictions = dbt.ref("notemart__sliced_predictions")
    return calibration(predictions)
