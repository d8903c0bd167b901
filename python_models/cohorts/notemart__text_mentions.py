from typing import Any

from notemart.steps.build import Build
from notemart.steps.term_rules import find_mentions


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_inputs")
    parts = dbt.ref("notemart__document_parts")
    texts = dbt.ref("notemart__part_texts")
    return find_mentions(Build.from_row(study), parts, texts)
