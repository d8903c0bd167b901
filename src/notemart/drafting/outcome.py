"""A possible outcome, and what the words of its values mean."""

import re
from dataclasses import dataclass, field, replace

import polars as pl

from notemart.drafting.profiles import Profile
from notemart.drafting.vocabulary import cell_words
from notemart.inputs.table import column_name


@dataclass(frozen=True)
class Outcome:
    task: str
    choice: str  # what `--outcome` takes
    summary: str  # its counts, in words
    kind: str = "binary"
    classes: list[str] = field(default_factory=list)  # empty for a continuous task, and for yes or no
    column: Profile | None = None  # None for a task of a table of labels
    value: str = ""  # SQL for its label
    events: pl.Series | None = None  # for each case, whether it had the outcome
    is_named: bool = False  # whether its heading or its values say that it is an outcome
    is_death: bool = False
    occurred_at: str = ""  # SQL
    time_columns: tuple[Profile, ...] = ()
    stay_end: Profile | None = None  # the end of the stay that it happens in, if it happens in one
    is_timed: bool = False  # whether cases that had it by a given moment can be left out
    is_index_term: bool = False  # whether it is one of a list of terms that the case's text states


def task_name(words: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", column_name(words)).strip("_")
    return name if name[:1].isalpha() else f"outcome_{name}".rstrip("_")


def with_events(outcome: Outcome, events: pl.Series, event: str) -> Outcome:
    return replace(outcome, events=events, summary=f"{event} in {events.sum():,} of {events.count():,}")


def says_death(value: str) -> bool:
    return not set(re.findall(r"\w+", value.lower())).isdisjoint(cell_words("death")) and not is_negative(value)


def is_negative(value: str) -> bool:
    return re.split(r"[\W_]", value.lower())[0] in cell_words("negative")
