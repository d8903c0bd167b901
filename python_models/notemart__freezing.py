from typing import Any

from notemart.frozen.freezing import freeze_models
from notemart.prediction.scoring import Experiment
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    cases = dbt.ref("notemart__cases")
    task_models = dbt.ref("notemart__task_models")
    task_labels = dbt.ref("notemart__task_labels")
    attributes = dbt.ref("notemart__case_attributes")
    documents = dbt.ref("notemart__documents")
    embeddings = dbt.ref("notemart__embeddings")
    rule_matches = dbt.ref("notemart__rule_matches")
    extractions = dbt.ref("notemart__case_extractions")
    metrics = dbt.ref("notemart__model_metrics")
    predictions = dbt.ref("notemart__predictions")
    dbt.ref("notemart__publication")  # only a model that passed every check is frozen
    experiment = Experiment(
        Build.from_row(study),
        cases=cases,
        task_models=task_models,
        task_labels=task_labels,
        attributes=attributes,
        documents=documents,
        embeddings=embeddings,
        rule_matches=rule_matches,
        extractions=extractions,
    )
    return freeze_models(experiment, metrics.pl(), predictions)
