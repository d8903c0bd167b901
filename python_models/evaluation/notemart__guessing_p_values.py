from typing import Any

from notemart.steps.evaluation import guessing_p_values


def model(dbt: Any, session: Any) -> Any:
    associations = dbt.ref("notemart__rank_associations")
    return guessing_p_values(associations)
