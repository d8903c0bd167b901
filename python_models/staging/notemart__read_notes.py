from typing import Any

from notemart.steps.build import Build
from notemart.steps.notes import read_notes


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__study")
    own_model = dbt.ref("notemart__own_notes")
    return read_notes(Build.from_row(study), own_model)
