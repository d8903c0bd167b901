"""A study's changes to the cues. They add up, where other settings would replace each other."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from notemart.study.yaml_files import merged
from notemart.text.cues import CueChanges


def with_cues_of(base: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """The settings, with the `cues` of the base before their own. Faults in either are left for the schema to name."""
    inherited, own = base.get("cues") or {}, settings.get("cues") or {}
    if not inherited or not isinstance(inherited, dict) or not isinstance(own, dict):
        return settings
    joined = {assertion: [inherited[assertion], own[assertion]] for assertion in inherited.keys() & own.keys()}
    return settings | {"cues": inherited | own | joined}


def extended(base: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """One definition on top of another."""
    return merged(base, with_cues_of(base, settings))


def share_cues(tree: dict[str, Any]) -> None:
    """Gives the study's cues to each of its term rules and report types, so that each is whole when it is stored."""
    if not tree.get("cues"):
        return
    try:
        TypeAdapter(CueChanges).validate_python(tree["cues"])
    except ValidationError:
        return  # the schema names the fault once, where it was written
    rules, reports = tree.get("rules"), tree.get("reports")
    for name, rule in rules.items() if isinstance(rules, dict) else ():
        if isinstance(rule, dict) and "terms" in rule:
            tree["rules"][name] = with_cues_of(tree, rule)
    for report in reports.values() if isinstance(reports, dict) else ():
        report["type"] = with_cues_of(tree, report["type"])
