from typing import Any

from notemart.embedding.table import embed_documents
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    documents = dbt.ref("notemart__documents")
    task_models = dbt.ref("notemart__task_models")
    return embed_documents(Build.from_row(study), documents.pl(), task_models.pl())
