from typing import Any

from notemart.core.scratch import mapped, pieces_of
from notemart.steps.build import Build
from notemart.steps.extractions import extract


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_inputs")
    notes = dbt.ref("notemart__report_notes")
    lessons = dbt.ref("notemart__lessons")
    truth = dbt.ref("notemart__teaching_values")
    patients = dbt.ref("notemart__report_patients")
    dbt.ref("notemart__outgoing_texts")  # listed before they are sent
    build = Build.from_row(study)
    return extract(build, mapped(pieces_of(notes), build.scratch), lessons.pl(), truth.pl(), patients.pl())
