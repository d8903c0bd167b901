"""Decides which dbt models a study does not need, and stands an empty table in for each of them.

A model is left out only if a full build would leave it empty. `empty_tables.json` records, with their columns, the
models that are empty for a study that asks for nothing. Any other model always runs. A recorded one is left out when:

- every model that it reads is left out, so it would see what it saw then; or
- the study has none of the parts that it serves. These are the parts in its `meta.needs`, or else the settings table
  or input that it is named after, or else its topic folder.
"""

import json
from collections.abc import Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, get_args

import duckdb

from notemart.inputs.settings import InputName
from notemart.review.reports.samples import report_files
from notemart.review.samples import sample_files
from notemart.steps.build import Build
from notemart.steps.inputs import is_given
from notemart.steps.settings_tables import settings_tables

EMPTY_TABLES = Path(__file__).with_name("empty_tables.json")  # written by scripts/empty_tables.py
PREFIX = "notemart__"


def absent_parts(build: Build) -> set[str]:
    """The parts that this study lacks, such as `kdigo_topic`, `code_rules`, `study_exclusions` and `read_codes`."""
    study, plan = build.study, build.plan
    given = {name: is_given(build, name) for name in get_args(InputName)}
    # The folder `cohorts` is not among these, since it also joins each input to its cases.
    topics: dict[str, object] = {
        "clusters": any(plan.clusterings_run()),
        "description": study.tasks,
        "evaluation": study.tasks,
        "explanations": study.explain or study.tunings or study.tasks,
        "frozen": study.frozen or study.freeze,
        "kdigo": study.kdigo,
        "labels": study.tasks or study.quality.suites or given["label_corrections"] or plan.numbers_its_cases,
        "prediction": study.tasks,
        "reports": study.reports,
        "values": plan.value_sources(),
    }
    parts: dict[str, object] = {
        "code_rules": any(rule.code_sets for rule in study.rules.values()),
        "term_rules": plan.term_rules_run(),
        "learning_curve": study.evaluation.learning_curve,
        "site_transfer": study.evaluation.site_transfer,
        "temporal": study.evaluation.temporal,
        "masked_terms": plan.masked_terms(),
        "value_verdicts": report_files(build.out),
        "samples": sample_files(build.out),
        "services": plan.services_called(),
        "vectors": plan.vectors_read(),
    }
    parts |= {f"{name}_topic": is_used for name, is_used in topics.items()}
    parts |= {f"study_{name}": rows for name, rows in settings_tables(plan).items()}
    parts |= {f"read_{name}": has_rows for name, has_rows in given.items()}
    parts |= {f"own_{name}": name in build.given_as_models for name in given}
    return {name for name, is_present in parts.items() if not is_present}


def unneeded_tables(nodes: Mapping[str, Any], absent: set[str]) -> dict[str, str]:
    """Each model to leave out, with the SQL for its columns. `nodes` are those of dbt's manifest."""
    recorded = json.loads(EMPTY_TABLES.read_bytes())
    parents = {key: node.depends_on.nodes for key, node in nodes.items() if node.resource_type == "model"}
    unneeded = {}
    for key in TopologicalSorter(parents).static_order():
        node = nodes.get(key)
        if node is None or node.name not in recorded:
            continue
        reads_nothing = bool(parents[key]) and all(parent in unneeded for parent in parents[key])
        if reads_nothing or _is_unused(node, absent):
            unneeded[key] = _contracted_columns(node) or recorded[node.name]
    return {nodes[key].name: columns for key, columns in unneeded.items()}


def create_empty_tables(warehouse: Path, tables: Mapping[str, str]) -> None:
    statements = [f"create table {name} ({columns});" for name, columns in tables.items()]
    with duckdb.connect(warehouse, config={"autoinstall_known_extensions": False}) as connection:
        connection.execute("\n".join(["begin;", *statements, "commit;"]))


def _is_unused(node: Any, absent: set[str]) -> bool:
    if needs := node.config.meta.get("needs"):
        return absent.issuperset(needs)
    folder = node.fqn[-2]
    return node.name.removeprefix(PREFIX) in absent or f"{folder}_topic" in absent


def _contracted_columns(node: Any) -> str:
    """A mart's columns are those of its YAML."""
    if not node.contract.enforced:
        return ""
    return ", ".join(f'"{name}" {column.data_type}' for name, column in node.columns.items())
