from typing import Any

from notemart.extraction.table import generated_reports
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_inputs")
    return generated_reports(Build.from_row(study))
