from typing import Any

from notemart.steps.evaluation import extraction_intervals


def model(dbt: Any, session: Any) -> Any:
    patients = dbt.ref("notemart__patient_judgements")
    return extraction_intervals(patients)
