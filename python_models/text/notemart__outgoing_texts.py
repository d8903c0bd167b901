from typing import Any

import pyarrow as pa

from notemart.steps.build import Build
from notemart.steps.documents import read_documents
from notemart.steps.embeddings import outgoing_texts
from notemart.steps.extractions import outgoing_reports


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    documents = dbt.ref("notemart__documents")
    texts = dbt.ref("notemart__texts")
    skipped = dbt.ref("notemart__skipped_parts")
    reports = dbt.ref("notemart__report_notes")
    build = Build.from_row(study)
    return pa.concat_tables(
        [outgoing_texts(build, read_documents(build, documents, texts), skipped.pl()), outgoing_reports(build, reports)]
    )
