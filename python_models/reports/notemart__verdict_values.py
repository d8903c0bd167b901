from typing import Any

from notemart.steps.build import Build
from notemart.steps.reviewed_reports import verdict_values


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__study")
    reports = dbt.ref("notemart__report_notes")
    return verdict_values(Build.from_row(study), reports)
