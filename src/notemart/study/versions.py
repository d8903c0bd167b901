"""What differs between the versions of the study file. Each file of an `include` has its own version."""

from typing import Any

from notemart.core.errors import NotemartError
from notemart.rules.former_rules import widen_ignoring
from notemart.rules.settings import TERM_LIST_KEYS, require_single_terms
from notemart.study.yaml_files import Places


def bring_up_to_date(tree: dict[str, Any], places: Places) -> None:
    """Makes one file's own keys mean what they would in the latest version. Other faults are left to the schema."""
    rules = tree.get("rules")
    if not isinstance(rules, dict):
        return
    for name, rule in rules.items():
        if not isinstance(rule, dict):
            continue
        if tree.get("version", "1") == "1":
            widen_ignoring(rule)
            continue
        for key in TERM_LIST_KEYS:
            try:
                require_single_terms(rule.get(key))
            except NotemartError as error:
                raise NotemartError(f"{places['rules', name, key]}: rules.{name}.{key}: {error}") from None
