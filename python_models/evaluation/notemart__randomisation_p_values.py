from typing import Any

from notemart.steps.build import Build
from notemart.steps.evaluation import randomisation_p_values


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    decisions = dbt.ref("notemart__case_decisions")
    errors = dbt.ref("notemart__design_errors")
    return randomisation_p_values(Build.from_row(study), decisions, errors)
