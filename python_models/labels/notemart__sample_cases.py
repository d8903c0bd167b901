from typing import Any

from notemart.steps.build import Build
from notemart.steps.designs import sample_cases


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__study")
    verdicts = dbt.ref("notemart__sample_verdicts")
    task_cases = dbt.ref("notemart__task_cases")
    fingerprints = dbt.ref("notemart__case_fingerprints")
    return sample_cases(Build.from_row(study), verdicts, task_cases, fingerprints)
