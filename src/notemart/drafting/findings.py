"""What `notemart init` prints: what it found, what it left unused, and what the user has to decide."""

import shlex
import textwrap
from collections.abc import Iterator

from notemart.core.durations import in_words
from notemart.core.errors import counted
from notemart.drafting.contents import TIME_COLUMNS
from notemart.drafting.draft import READ_AS_THEY_ARE, Draft
from notemart.drafting.input_lines import has_two_clocks, mappings_of
from notemart.drafting.outcome import Outcome
from notemart.drafting.sources import Found
from notemart.drafting.task_lines import features_of
from notemart.drafting.trial import UNSETTLED
from notemart.drafting.yaml_text import WIDTH, one_line

MARGIN = 14
MOST_LISTED = 12
NOUNS = {"notes": "note", "codes": "code", "measurements": "result"}
CONTENTS = {"notes": "text", "codes": "code", "measurements": "value"}


def findings(draft: Draft) -> str:
    found = {
        "Cases": _cases(draft),
        "Time": _time(draft),
        "Text": map(_source, draft.sources.of("notes")),
        "Codes": map(_source, draft.sources.of("codes")),
        "Measurements": map(_source, draft.sources.of("measurements")),
        "Covariates": _covariates(draft),
        "Not used": _unused(draft),
        "Outcome": (_outcome(draft, outcome) for outcome in draft.chosen),
        "Candidates": _candidates(draft),
    }
    rows = [
        _wrapped(line, label.ljust(MARGIN) if number == 0 else " " * MARGIN, " " * (MARGIN + 2))
        for label, lines in found.items()
        for number, line in enumerate(lines)
    ]
    return "\n\n".join(filter(None, ["\n".join(rows), "\n".join(_wrapped(line, "", "  ") for line in _advice(draft))]))


def _wrapped(line: str, first_margin: str, margin: str) -> str:
    return textwrap.fill(
        one_line(line), WIDTH, initial_indent=first_margin, subsequent_indent=margin, break_on_hyphens=False
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_LISTED]) + (f" and {len(names) - MOST_LISTED} more" if names[MOST_LISTED:] else "")


def _cases(draft: Draft) -> Iterator[str]:
    cases, roles = draft.cases, draft.attributes.roles
    patients = f" of {counted(cases.patient.distinct, 'patient')}" if cases.patient else ", with no patient id"
    yield f"{(cases.table.derived_from or cases.table).name}: {counted(cases.table.height, 'case')}{patients}"
    shown = {role: cases.view.shown(column).removeprefix(f"{cases.table.name}.") for role, column in roles.items()}
    for role, column in roles.items():
        if column.time_of_day:
            shown[role] += f" and {column.time_of_day.name}"
    if shown:
        yield ", ".join(role if name == role else f"{role} from {name}" for role, name in shown.items())


def _time(draft: Draft) -> Iterator[str]:
    clock = draft.clock
    if clock.unit:
        guess = "" if clock.is_unit_stated else ". No heading says so: that unit gives the likeliest lengths of stay"
        yield f"offsets in {clock.unit}{guess}"
    elif not clock and (draft.predicts or draft.sources.of("measurements")):
        yield "the cases have no date to start from, so nothing can be placed before a prediction"


def _source(source: Found) -> str:
    mapping, rows = source.mapping, source.dated.rows
    base, *joined = (table.name for table in mapping.tables)
    owner = "patient" if "case_id" not in mapping.columns and "patient_id" in mapping.columns else "case"
    count = source.rows["text"].count() if mapping.input == "notes" else source.rows.height
    size = counted(count, NOUNS[mapping.input])
    if mapping.input == "measurements":
        size += f" of {counted(rows['name'].n_unique(), 'name')}"
    time = TIME_COLUMNS[mapping.input]
    times = [column.name for column in mapping.columns_behind(time)] or [time]
    dating = f"dated by {', '.join(times)}" if source.rows[time].count() else "undated"
    if source.is_dated and source.undated_rows:
        dating += f" but for {source.undated_rows:,}"
    contents = mapping.unpivoted or mapping.columns_behind(CONTENTS[mapping.input])
    names = list(mapping.wide.values()) or [column.name for column in contents]
    columns = f" ({_some(names)})" if names else ""
    return f"{base}{columns}{''.join(f' with {name}' for name in joined)}: {size}, by {owner}, {dating}"


def _covariates(draft: Draft) -> Iterator[str]:
    if not draft.outcomes:
        return
    if covariates := list(draft.attributes.covariates):
        yield _some(covariates)
    if unsure := draft.attributes.unsure:
        yield f"left out, as they may follow the outcome: {_some([column.name for column in unsure])}"


def _unused(draft: Draft) -> Iterator[str]:
    used = {table for mapping in mappings_of(draft) for table in mapping.tables}
    joined = {origin.join.table for origin in draft.cases.view.origins.values()}
    by_reason: dict[str, list[str]] = {}
    for table in draft.folder.tables:
        if table not in used and table.name not in READ_AS_THEY_ARE:
            other_reason = "the study needs none of its columns" if table in joined else "no key ties it to the cases"
            by_reason.setdefault(draft.sources.unused.get(table, other_reason), []).append(table.name)
    yield from (f"{_some(names)}: {reason}" for reason, names in by_reason.items())
    yield from draft.folder.unreadable.values()


def _outcome(draft: Draft, outcome: Outcome) -> str:
    line = f"{outcome.task}: {outcome.summary}; a {draft.purpose_of(outcome)}"
    if moment := draft.moment_of(outcome):
        line += f" {in_words(moment)} {'after' if moment > 0 else 'before'} index_at"
    if outcome.time_columns and draft.purpose_of(outcome) == "prediction":
        line += f"; its time is {outcome.time_columns[0].name}"
    return line


def _candidates(draft: Draft) -> Iterator[str]:
    chosen = {outcome.task for outcome in draft.chosen}
    others = [outcome for outcome in draft.candidates if outcome.task not in chosen]
    for outcome in others[:MOST_LISTED]:
        is_shared = outcome.column and draft.cases.is_shared(outcome.column) and not outcome.stay_end
        remark = ", the same for all of a patient's cases" if is_shared else ""
        yield f"{shlex.quote(outcome.choice)}: {outcome.summary}{remark}"
    if others[MOST_LISTED:]:
        yield f"and {_some([outcome.choice for outcome in others[MOST_LISTED:]])}"


def _advice(draft: Draft) -> Iterator[str]:
    tables = {table for mapping in mappings_of(draft) for table in mapping.tables}
    if any(draft.trial.file_settings(table).get("dates") == UNSETTLED for table in tables):
        yield "The dates do not show whether the day or the month comes first. Say which under `files`."
    if has_two_clocks(draft):
        yield "Only some times have a UTC offset, and the others are taken as UTC. If they are not, change `time_zone`."
    if serials := [column.name for column in draft.cases.view if column.is_numeric and "date" in column.heading.words]:
        yield f"Not read as dates, since they hold numbers: {_some(serials)}. Export them as 2021-03-04 14:30."
    if cut_short := [table.name for table in draft.folder.tables if table.is_cut_short]:
        yield f"Only the start of {_some(cut_short)} was looked at, and the counts are of that."
    if not draft.chosen:
        way = (
            "Uncomment one under `tasks`, or draft again with"
            if draft.outcomes
            else "If a column is one, draft again with"
        )
        yield f"No outcome was chosen. {way} --outcome NAME, or --outcome COLUMN=VALUE."
    if draft.outcomes and not draft.predicts and not draft.choices.purpose:
        yield "The terms are words of the undated reports, so they are phenotypes. If not, use --purpose prediction."
    if draft.predicts:
        yield from _advice_on_predictions(draft)


def _advice_on_predictions(draft: Draft) -> Iterator[str]:
    if draft.is_data_late and draft.choices.predict_at is None:
        if draft.moment:
            yield f"Little of the data precedes index_at, so the prediction is made {in_words(draft.moment)} after it."
        else:
            yield (
                "Little of the data precedes index_at, but the outcome has no time, so a later prediction could read "
                "of it. If it never comes that soon, use --predict-at '24 hours'."
            )
    if undated := draft.unread_text:
        yield (
            f"No prediction reads undated text, which may tell of the outcome: {_some(undated)}. If one is always "
            "written before the prediction, use --known-beforehand NAME. To ask what the text states, use "
            "--purpose phenotype."
        )
    if not features_of(draft):
        yield "Nothing is known to come before the outcome, so the study has no model that learns."
