"""The build's notices and warnings, as the page may show them.

A message can hold small counts, ids, file names or cells, so the page never reads one. It shows the fixed words at the
top of the macro that gave it, with those of the names that it is about which the study itself has.
"""

import re
from functools import cache
from typing import NamedTuple

import polars as pl

from notemart.core.project import PROJECT_DIR
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline

HEADER = re.compile(r"\{# (?:Notice|Fault):(?P<what>.*?)\n +Why:(?P<why>.*?)\n +Remedy:", re.DOTALL)


class Notice(NamedTuple):
    task: str | None  # None if it concerns several, or the study as a whole
    what: str
    why: str
    about: list[str]


def notices_of(study: StudyOutline, mart: Marts) -> list[Notice]:
    # A next step is the analyst's to take, and bears on no figure.
    notices = mart("notices").filter(pl.col("subject").ne_missing("next_step")).select("notice", "task", "about")
    warnings = mart("quality_failures").select(notice="check_name", task="subject", about=pl.lit(None, pl.String))
    about: dict[tuple[str, str], set[str]] = {}
    for name, task, names in pl.concat([notices, warnings]).rows():
        known_names = set(re.findall(r"\w+", names or "")).intersection(study.names)
        about.setdefault((task if task in study.tasks else "", name), set()).update(known_names)
    return [Notice(task or None, *fixed_words(name), sorted(names)) for (task, name), names in sorted(about.items())]


def fixed_words(name: str) -> tuple[str, str]:
    """What a notice or a check found, and why it matters."""
    return _headers().get(name, (f"The build gave the notice “{name}”.", "Its marts have the message."))


@cache
def _headers() -> dict[str, tuple[str, str]]:
    files = [*PROJECT_DIR.glob("macros/checks/*/*.sql"), *PROJECT_DIR.glob("macros/notices/*.sql")]
    headers = {file.stem: HEADER.match(file.read_text(encoding="utf-8")) for file in files}
    return {name: (_as_prose(found["what"]), _as_prose(found["why"])) for name, found in headers.items() if found}


def _as_prose(comment: str) -> str:
    return " ".join(comment.replace("`", "").replace("index_at", "the index time").split())
