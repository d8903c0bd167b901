from typing import Any

from notemart.embedding.table import outgoing_texts
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    documents = dbt.ref("notemart__documents")
    skipped = dbt.ref("notemart__skipped_parts")
    return outgoing_texts(Build.from_row(study), documents.pl(), skipped.pl())
