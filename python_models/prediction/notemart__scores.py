from typing import Any

from notemart.steps.build import Build
from notemart.steps.prediction import experiment_of, scores


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    folds = dbt.ref("notemart__folds")
    tables = {
        "cases": dbt.ref("notemart__cases"),
        "task_labels": dbt.ref("notemart__task_labels"),
        "attributes": dbt.ref("notemart__case_attributes"),
        "documents": dbt.ref("notemart__documents"),
        "texts": dbt.ref("notemart__texts"),
        "embeddings": dbt.ref("notemart__embeddings"),
        "rule_matches": dbt.ref("notemart__rule_matches"),
        "unanswered": dbt.ref("notemart__unanswered_cases"),
        "value_summaries": dbt.ref("notemart__value_summaries"),
        "extractions": dbt.ref("notemart__case_extractions"),
    }
    experiment = experiment_of(build, dbt.ref("notemart__task_models"), tables)
    return scores(experiment, folds.pl())
