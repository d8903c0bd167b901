from typing import Any

from notemart.steps.evaluation import t_tests


def model(dbt: Any, session: Any) -> Any:
    statistics = dbt.ref("notemart__mean_statistics")
    return t_tests(statistics)
