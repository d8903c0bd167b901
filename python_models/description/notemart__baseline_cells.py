from typing import Any

from notemart.steps.build import Build
from notemart.steps.description import baseline_cells
from notemart.steps.prediction import experiment_of


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    tables = {
        "cases": dbt.ref("notemart__cases"),
        "task_labels": dbt.ref("notemart__task_labels"),
        "attributes": dbt.ref("notemart__case_attributes"),
        "documents": dbt.ref("notemart__documents"),
        "texts": dbt.ref("notemart__texts"),
        "temporal_cases": dbt.ref("notemart__temporal_cases"),
        "value_summaries": dbt.ref("notemart__value_summaries"),
    }
    experiment = experiment_of(build, dbt.ref("notemart__task_models"), tables)
    return baseline_cells(build, experiment, dbt.ref("notemart__case_slices"))
