from typing import Any

from notemart.steps.build import Build
from notemart.steps.designs import unlike_traits


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    cases = dbt.ref("notemart__undesigned_cases")
    traits = dbt.ref("notemart__case_traits")
    return unlike_traits(Build.from_row(study), cases, traits)
