from typing import Any

from notemart.steps.build import Build
from notemart.steps.frozen import freeze_models
from notemart.steps.prediction import experiment_of


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    metrics = dbt.ref("notemart__model_metrics")
    predictions = dbt.ref("notemart__predictions")
    dbt.ref("notemart__publication")  # only a model that passed every check is frozen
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
    task_models = dbt.ref("notemart__task_models")
    designs = dbt.ref("notemart__task_designs")
    waiting = set(task_models.filter("awaits_labels").pl()["task"])
    enriched = set(designs.filter("design != 'none' or slice != 'all'").pl()["task"])
    experiment = experiment_of(build, task_models, tables)
    return freeze_models(build, experiment, metrics.pl(), predictions, waiting, enriched)
