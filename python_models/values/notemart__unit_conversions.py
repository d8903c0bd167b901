from typing import Any

from notemart.steps.values import unit_conversions


def model(dbt: Any, session: Any) -> Any:
    wanted = dbt.ref("notemart__study_value_needs")
    value_names = dbt.ref("notemart__value_names")
    return unit_conversions(wanted, value_names)
