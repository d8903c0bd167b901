from typing import Any

from notemart.steps.build import Build
from notemart.steps.clusters import partition_accounts
from notemart.steps.documents import read_documents


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    runs = dbt.ref("notemart__cluster_runs")
    documents = dbt.ref("notemart__documents")
    texts = dbt.ref("notemart__texts")
    attributes = dbt.ref("notemart__case_attributes")
    build = Build.from_row(study)
    return partition_accounts(build, runs.pl(), read_documents(build, documents, texts), attributes.pl())
