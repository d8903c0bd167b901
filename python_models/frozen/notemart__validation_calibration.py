from typing import Any

from notemart.steps.evaluation import calibration


def model(dbt: Any, session: Any) -> Any:
    predictions = dbt.ref("notemart__validation_predictions")
    return calibration(predictions.select("*, 1 as repeat"))
