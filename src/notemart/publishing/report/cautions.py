"""The weaknesses that a prediction's own tables show. Each rests only on what the page may show."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from notemart.core.errors import listed
from notemart.describing.sample_sizes import EVENTS_TO_JUDGE, TOO_FEW
from notemart.publishing.report.descriptions import Description
from notemart.publishing.report.disclosure import shown_count
from notemart.publishing.report.outline import StudyOutline

MOST_NAMES = 5
MOST_KEPT = 0.9  # of the cases, for it to matter that the others were left out


class Caution(NamedTuple):
    kind: str  # by which the checklist knows it
    what: str
    why: str


def cautions_of(described: Description, section: dict[str, Any], study: StudyOutline) -> list[Caution]:
    """The gravest first. `section` is the task's part of the report."""
    return [*_of_size(described, section, study), *_of_cases(described), *_of_reach(section, study)]


def _of_size(described: Description, section: dict[str, Any], study: StudyOutline) -> Iterator[Caution]:
    unit = "cases" if described.task.kind == "continuous" else "events"
    if overfitted := [study.model_in_prose(row["model"]) for row in described.sizes if row["to_fit"] == TOO_FEW]:
        yield Caution(
            "too few to fit",
            f"There are too few {unit} for the predictors of {_some(overfitted)}.",
            "The weights, and the risk that a patient is given, would change with another sample.",
        )
    minimum = f"under {EVENTS_TO_JUDGE} cases with the rarer outcome"
    if any(row["to_judge"] == TOO_FEW for row in described.sizes):
        yield Caution("too few to judge", f"Some figures rest on {minimum}.", "That is too few to judge a model well.")
    if section["later"] and section["later"].get("has_too_few"):
        yield Caution(
            "too few later",
            f"The test on later cases has {minimum}.",
            "It could miss a real fall in performance.",
        )


def _of_cases(described: Description) -> Iterator[Caution]:
    flow = described.flow
    if flow and flow.analysed.is_exact and flow.analysed.high < MOST_KEPT * flow.total.low and not described.is_sample:
        yield Caution(
            "left out",
            f"Only {shown_count(flow.analysed)} of the {shown_count(flow.total)} cases were analysed.",
            "The figures do not hold for those left out, and the two groups were not compared.",
        )
    if described.mostly_missing:
        yield Caution(
            "missing",
            f"Over half of the cases lack {_some(described.mostly_missing)}.",
            "There was no multiple imputation. A model that marks gaps also learns what is usually recorded here, "
            "and habits may differ elsewhere.",
        )


def _of_reach(section: dict[str, Any], study: StudyOutline) -> Iterator[Caution]:
    if section["has_only_pools"]:
        yield Caution(
            "only pools",
            "No single site has figures of its own.",
            "Pools average over their sites, so how much performance varies between sites is unknown.",
        )
    if not section["subgroups"]:
        yield Caution(
            "no subgroups",
            "Performance is not given by subgroup, such as sex or age.",
            "A model can do well on the whole and badly in one group.",
        )
    if thin := [study.attribute_title(table.attribute) for table in section["subgroups"] if len(table.names) < 2]:
        yield Caution(
            "thin subgroups",
            f"Performance cannot be compared by {_some(thin)}.",
            "Fewer than two groups have figures that can be shown, so whether a model serves them alike is unknown.",
        )


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMES + 1:
        return listed([*names[:MOST_NAMES], f"{len(names) - MOST_NAMES} others"])
    return listed(names)
