"""Keeps the meaning of term rules from when there were six assertions: in study files of version 1, and frozen."""

from typing import Any

from notemart.core.settings import flattened

# Each former assertion, with the one that has been split off from it.
SPLIT_OFF = {"planned": "hypothetical", "negated": "resolved"}


def widen_ignoring(rule: dict[str, Any]) -> None:
    """Adds to a rule's own `ignoring` what its kinds used to include. A list that names a new kind is not that old."""
    if "ignoring" not in rule:
        return
    ignoring = flattened(rule["ignoring"])
    if not any(new in ignoring for new in SPLIT_OFF.values()):
        rule["ignoring"] = ignoring + [new for former, new in SPLIT_OFF.items() if former in ignoring]
