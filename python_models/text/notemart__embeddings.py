from typing import Any

from notemart.steps.build import Build
from notemart.steps.documents import read_documents
from notemart.steps.embeddings import embed_documents


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    documents = dbt.ref("notemart__documents")
    texts = dbt.ref("notemart__texts")
    skipped = dbt.ref("notemart__skipped_parts")
    dbt.ref("notemart__outgoing_texts")  # listed before they are sent
    build = Build.from_row(study)
    return embed_documents(build, read_documents(build, documents, texts), skipped.pl())
