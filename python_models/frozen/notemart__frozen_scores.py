from typing import Any

from notemart.steps.build import Build
from notemart.steps.frozen import score_with_frozen_models


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    skipped = dbt.ref("notemart__skipped_parts")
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
    }
    return score_with_frozen_models(build, tables, skipped.pl())
