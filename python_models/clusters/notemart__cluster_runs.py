from typing import Any

from notemart.steps.build import Build
from notemart.steps.clusters import cluster_cases


def model(dbt: Any, session: Any) -> Any:
    build = Build.from_row(dbt.ref("notemart__checked_study"))
    skipped = dbt.ref("notemart__skipped_parts")
    tables = {
        "cases": dbt.ref("notemart__cases"),
        "documents": dbt.ref("notemart__documents"),
        "texts": dbt.ref("notemart__texts"),
        "embeddings": dbt.ref("notemart__embeddings"),
    }
    return cluster_cases(build, tables, skipped.pl())
