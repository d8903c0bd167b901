from typing import Any

from notemart.steps.build import Build
from notemart.steps.designs import sample_verdicts


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__study")
    fingerprints = dbt.ref("notemart__case_fingerprints")
    return sample_verdicts(Build.from_row(study), fingerprints)
