"""Everything that each task's models, label and exclusions read, and whether its timing was checked."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from notemart.core.errors import counted
from notemart.core.timeframes import Timeframe
from notemart.prediction.features.base import Input
from notemart.prediction.trial import Trial
from notemart.rules.settings import NOT_NEW, CodeSet, Rule

COLUMNS = "task role model member kind name time_window unit transform gaps timing terms ignoring codes"
SCHEMA = pl.Schema(dict.fromkeys(COLUMNS.split(), pl.String()))
CHECKED, ASSUMED, ANY_TIME = "checked", "assumed", "any time"

Row = dict[str, Any]


def inputs_of(name: str, trial: Trial) -> Iterator[tuple[str | None, Input]]:
    """What a model reads, each with the member that reads it, if the model is an ensemble."""
    catalog, task = trial.catalog, trial.outcome.name
    model = catalog.models[name]
    for member in model.members:
        yield from ((inner or member, read) for inner, read in inputs_of(member, trial))
    own = [read for feature in model.features.values() for read in feature.inputs(trial.outcome.cases, trial.train)]
    if rule := model.rule_for(task):
        own.append(Input("rule", rule, "1 if it is met", "no score"))
    if imported := model.imported:
        transform = "recalibrated in each training fold" if imported.recalibrate else "as it is given"
        own.append(Input("imported score", imported.column, transform, "no score"))
    if model.extracted:
        own.append(Input("extracted value", task, f"as read by {model.extracted}", "no score"))
    if model.tuned:
        own.append(Input("text", catalog.tunings[model.tuned].field, "read by a tuned transformer", "read as empty"))
    yield from ((None, read) for read in own)


@dataclass(frozen=True)
class Definitions:
    """What the study says of its rules and text."""

    rules: Mapping[str, Rule]
    code_sets: Mapping[str, CodeSet]
    fields_known_beforehand: Collection[str]

    def row(self, read: Input, timeframe: Timeframe) -> Row:
        row, is_dated = asdict(read), read.is_dated
        if read.kind in ("text", "codes"):
            is_dated = read.name not in self.fields_known_beforehand
        if read.kind == "rule":
            rule = self.rules[read.name]
            row |= self._rule_of_terms(rule, timeframe) if rule.terms else self._rule_of_codes(rule)
            is_dated = self._is_dated(rule, timeframe)
        if timeframe.purpose == "phenotype":
            return row | {"timing": ANY_TIME}
        return row | {"timing": CHECKED if is_dated else ASSUMED}

    def _is_dated(self, rule: Rule, timeframe: Timeframe) -> bool:
        if rule.terms:
            return rule.field not in self.fields_known_beforehand
        # An exclusion takes a case's own undated codes for what the patient came with.
        return not rule.known_beforehand and timeframe.purpose != "exclusion"

    @staticmethod
    def _rule_of_terms(rule: Rule, timeframe: Timeframe) -> Row:
        parts = [f"{', '.join(rule.terms)} (in {rule.field})"]
        if rule.implied_by:
            parts.append(f"also, even if denied: {', '.join(rule.implied_by)}")
        if rule.unless:
            parts.append(f"not within: {', '.join(rule.unless)}")
        if rule.fuzzy:
            parts.append("misspellings count")
        if rule.min_count > 1:
            parts.append(f"at least {rule.min_count} mentions")
        ignoring = dict.fromkeys([*rule.ignoring, *(NOT_NEW if timeframe.purpose == "outcome" else [])])
        return {"terms": "; ".join(parts), "ignoring": ", ".join(kind.replace("_", " ") for kind in ignoring) or None}

    def _rule_of_codes(self, rule: Rule) -> Row:
        lists = {"any of": rule.any, "each of": rule.all, "none of": rule.none}
        parts = [f"{word} {', '.join(map(self._code_set, names))}" for word, names in lists.items() if names]
        if rule.min_count > 1:
            parts.append(f"on at least {counted(rule.min_count, 'day' if rule.separate_dates else 'occasion')}")
        days = {"from": rule.from_day, "to": rule.to_day}
        ends = [f"{word} day {day:g}" for word, day in days.items() if day is not None]
        window = " ".join(ends) + (", or undated" if rule.undated_counts else "")
        return {"codes": "; ".join(parts), "time_window": window if ends else None}

    def _code_set(self, name: str) -> str:
        systems = [f"{system}: {', '.join(patterns)}" for system, patterns in self.code_sets[name].items()]
        return f"{name} ({'; '.join(systems)})"
