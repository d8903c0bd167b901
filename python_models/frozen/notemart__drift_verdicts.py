from typing import Any

from notemart.steps.build import Build
from notemart.steps.frozen import drift_verdicts


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    scores = dbt.ref("notemart__period_scores")
    return drift_verdicts(Build.from_row(study), scores)
