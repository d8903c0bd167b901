from typing import Any

from notemart.steps.build import Build
from notemart.steps.explanations import probe_answers
from notemart.steps.prediction import experiment_of


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    tables = {
        "cases": dbt.ref("notemart__cases"),
        "task_labels": dbt.ref("notemart__task_labels"),
        "documents": dbt.ref("notemart__documents"),
        "texts": dbt.ref("notemart__texts"),
    }
    experiment = experiment_of(build, dbt.ref("notemart__task_models"), tables)
    return probe_answers(build, experiment)
