from typing import Any

from notemart.steps.build import Build
from notemart.steps.term_rules import mask_label_terms


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_inputs")
    parts = dbt.ref("notemart__document_parts")
    texts = dbt.ref("notemart__part_texts")
    return mask_label_terms(Build.from_row(study), parts, texts)
