from typing import Any

from notemart.explaining.tuned_models import probe_and_export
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
    return probe_and_export(experiment)
