"""Lists what could be the outcome, with its time. One is taken only if the user names it, or nothing else could be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from notemart.core.errors import NotemartError, nearest
from notemart.drafting.attributes import is_known_at_start
from notemart.drafting.case_table import CaseTable
from notemart.drafting.clock import Clock, values_of
from notemart.drafting.profiles import FEWEST_TO_QUOTE, MOST, Profile, share
from notemart.drafting.sql import identifier, literal
from notemart.drafting.vocabulary import Heading, cell_words
from notemart.inputs.table import column_name

OUTCOME_TOPICS = ("label", "death", "survival", "event", "after_stay")
MOST_CLASSES, MOST_CHOSEN_CLASSES = 10, 50
LISTED_TERMS = 10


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


def find_outcomes(cases: CaseTable, clock: Clock) -> list[Outcome]:
    """The likeliest first. A time of death is left out where it only dates another candidate."""
    ids = (cases.key, cases.patient, clock.start, clock.end)
    found = [outcome for column in cases.view if column not in ids for outcome in _outcomes_of(column, cases, clock)]
    found = [_with_time(outcome, cases, clock) for outcome in found]
    dating = {time for outcome in found for time in outcome.time_columns if time is not outcome.column}
    found = [outcome for outcome in found if outcome.column not in dating]
    found += [within for outcome in found if (within := _within_the_stay(outcome, clock))]
    found.sort(key=lambda outcome: _likeliness(outcome, clock), reverse=True)
    return _without_repeats(found)


def _likeliness(outcome: Outcome, clock: Clock) -> tuple[bool, ...]:
    is_of_the_stay = outcome.stay_end is not None and outcome.stay_end is clock.end
    is_a_whole_column = outcome.column is not None and outcome.choice == outcome.column.name
    return outcome.is_named, is_of_the_stay, outcome.is_timed, is_a_whole_column


def sure_outcomes(candidates: list[Outcome]) -> list[Outcome]:
    """The tasks of a table of labels; or else the only column that is named as an outcome."""
    if given := [outcome for outcome in candidates if not outcome.column]:
        return given
    named = [outcome for outcome in candidates if outcome.is_named]
    return named if len(named) == 1 else []


def chosen_outcome(choice: str, candidates: list[Outcome], cases: CaseTable, clock: Clock) -> Outcome:
    """A candidate, any column of the cases, or `COLUMN=VALUE`."""
    for outcome in candidates:
        if column_name(choice) in (outcome.task, column_name(outcome.choice)):
            return outcome
    heading, has_value, value = choice.partition("=")
    column = cases.view.named(heading)
    if not column:
        known = [*(outcome.choice for outcome in candidates), *cases.view.columns]
        raise NotemartError(f"--outcome: the cases have no column or task '{heading}'. {nearest(heading, known)}")
    if has_value:
        outcome = _term(column, value.strip(), cases) if column.separator else _one_of(column, [value.strip()])
        if outcome.events is None or outcome.events.all() or not outcome.events.any():
            raise NotemartError(f"--outcome: either every case or none has '{value}' in {column.name}.")
    elif whole := _event_time(column) if clock.reads(column) or column.is_time else _whole(column, is_chosen=True):
        outcome = whole
    else:
        raise NotemartError(
            f"--outcome: {column.name} does not hold a few classes, numbers, or the times of some cases' events. "
            f"Name the value that counts, as in --outcome {column.name}=VALUE."
        )
    return _with_time(outcome, cases, clock)


def given_outcomes(task: Profile, value: Profile, has_times: bool, clock: Clock) -> list[Outcome]:
    """The tasks of a table that has a row for each label."""
    outcomes = []
    tasks = task.cells.str.to_lowercase()
    for name in tasks.drop_nulls().unique(maintain_order=True):
        cells = value.source.cells.filter(tasks == name)
        labels = Profile(name, heading := Heading.of(name), replace(value.source, cells=cells))
        if task_name(name) == name and (outcome := _outcome_of_labels(labels, is_chosen=True)):
            is_in_stay = heading.has("death") and not heading.has_number and not has_times and outcome.kind == "binary"
            end = clock.end if is_in_stay else None
            outcomes.append(replace(outcome, is_named=True, stay_end=end, is_timed=has_times or bool(end)))
    return outcomes


def task_name(words: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", column_name(words)).strip("_")
    return name if name[:1].isalpha() else f"outcome_{name}".rstrip("_")


def _outcomes_of(column: Profile, cases: CaseTable, clock: Clock) -> Iterator[Outcome]:
    heading = column.heading
    if (
        is_known_at_start(column)
        or heading.has("sex", "staff", "contact", "birth")
        or column.share_among("sex") >= MOST
        or column.name == "followed_until"
    ):
        return
    is_named = heading.has(*OUTCOME_TOPICS) or heading.has_only("bare_label")
    is_named = is_named and not (heading.has("before", "estimate") or column.is_id)
    if column.is_time or clock.reads(column):
        # Without a telling name, a time that only some cases have may be an event's.
        is_later = clock.start and column.is_time and share(column.times >= clock.start.times) >= MOST
        if (is_named or (is_later and not heading.has("start", "end"))) and (outcome := _event_time(column)):
            yield replace(outcome, is_named=is_named)
    elif column.separator:
        yield from (_term(column, term, cases) for term in _commonest_terms(column))
    elif (deaths := _deaths_among(column)) and column.distinct > 2:
        yield replace(_one_of(column, deaths), is_named=True, is_death=True)
    elif (is_named or column.is_yes_or_no or (column.distinct == 2 and not heading.has("years"))) and (
        outcome := _whole(column)
    ):
        is_own = cases.view.table_of(column) not in cases.parents and not (column.is_id or heading.ends_with("site"))
        if is_named or deaths or is_own:
            yield replace(outcome, is_named=is_named or bool(deaths))


def _whole(column: Profile, is_chosen: bool = False) -> Outcome | None:
    """The task whose labels are the column's cells."""
    if not (outcome := _outcome_of_labels(column, is_chosen)):
        return None
    is_death = column.heading.has("death") or any(map(_says_death, outcome.classes[1:]))
    return replace(
        outcome, column=column, value=identifier(column.name), is_death=is_death and outcome.kind == "binary"
    )


def _outcome_of_labels(labels: Profile, is_chosen: bool) -> Outcome | None:
    """None if they make no task, or if listing their classes could quote one patient's cell unasked."""
    outcome = Outcome(task_name(labels.name), labels.name, f"{labels.cells.count():,} numbers")
    words = labels.cells.str.to_lowercase()
    if labels.is_yes_or_no:
        return _counted(outcome, words.is_in(cell_words("yes")), "yes")
    counts = dict(words.drop_nulls().value_counts().iter_rows()) if labels.distinct <= 200 else {}
    are_counts = labels.heading.has("duration", "days", "hours") or not labels.is_whole_number
    if labels.is_numeric and labels.distinct > 2 and (labels.distinct > MOST_CLASSES or are_counts):
        return replace(outcome, kind="continuous") if labels.has_only_numbers else None
    if not 2 <= len(counts) <= (MOST_CHOSEN_CLASSES if is_chosen else MOST_CLASSES):
        return None
    if not is_chosen and min(counts.values()) < FEWEST_TO_QUOTE and not any(map(_says_death, counts)):
        return None
    if len(counts) > 2:
        return replace(outcome, kind="multiclass", classes=sorted(counts), summary=f"{len(counts)} classes")
    # The positive class is last: by its name, or else as the rarer.
    classes = sorted(counts, key=lambda word: (_says_death(word), not _is_negative(word), -counts[word], word))
    return _counted(replace(outcome, classes=classes), words == classes[1], classes[1])


def _counted(outcome: Outcome, events: pl.Series, event: str) -> Outcome:
    return replace(outcome, events=events, summary=f"{event} in {events.sum():,} of {events.count():,}")


def _event_time(column: Profile) -> Outcome | None:
    if not 0 < column.filled < 1:
        return None
    times = column.times if column.is_time else column.cells
    value = f"{identifier(column.name)} is not null"
    outcome = Outcome(task_name(column.name), column.name, "", column=column, value=value)
    return _counted(replace(outcome, is_death=column.heading.has("death")), times.is_not_null(), "a time")


def _one_of(column: Profile, values: list[str]) -> Outcome:
    wanted = sorted({value.lower() for value in values})
    sql = f"lower(trim({identifier(column.name)}::varchar)) in ({', '.join(map(literal, wanted))})"
    if column.is_numeric and all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in wanted):
        sql = f"try_cast({identifier(column.name)} as double) in ({', '.join(wanted)})"
        events = column.numbers.is_in([float(value) for value in wanted])
    else:
        events = column.cells.str.to_lowercase().is_in(wanted)
    choice = f"{column.name}={values[0]}"
    outcome = Outcome(task_name(choice), choice, "", column=column, value=sql, is_death=_says_death(values[0]))
    return _counted(outcome, events, "yes")


def _commonest_terms(column: Profile) -> list[str]:
    """None unless the lists draw on one short vocabulary."""
    terms = _terms(column).explode().drop_nulls().alias("term")
    if terms.n_unique() > len(terms) / 10:
        return []
    counts = terms.value_counts().filter(pl.col("count") >= FEWEST_TO_QUOTE)
    commonest = counts.sort("count", "term", descending=[True, False])["term"].head(50)
    return [term for term in commonest if not _is_negative(term)][:LISTED_TERMS]


def _terms(column: Profile) -> pl.Series:
    terms = column.cells.str.to_lowercase().str.split(column.separator or ";")
    return terms.list.eval(pl.element().str.strip_chars().replace("", None)).list.unique()


def _term(column: Profile, term: str, cases: CaseTable) -> Outcome:
    """A case with an empty list has none of the terms."""
    term, separator = term.lower(), re.escape(column.separator or ";")
    terms = f"regexp_split_to_array(lower(trim(coalesce({identifier(column.name)}, ''))), ' *{separator} *')"
    outcome = Outcome(task_name(term), f"{column.name}={term}", "", column=column, value=f"{literal(term)} in {terms}")
    outcome = replace(outcome, is_death=_says_death(term), is_index_term=_indexes_the_text(column, cases))
    return _counted(outcome, _terms(column).list.contains(term).fill_null(False), "yes")


def _indexes_the_text(column: Profile, cases: CaseTable) -> bool:
    """Whether undated reports have a list of terms, of many kinds, most of which are words of their own report."""
    prose = [
        other.cells for other in cases.own_columns if other.is_text and other is not column and not other.separator
    ]
    tells_of_events = any(
        other.is_time or other.heading.has("late", "event") or other.heading.has("trait") for other in cases.view
    )
    if not prose or tells_of_events:
        return False
    rows = pl.select(term=_terms(column), text=pl.concat_str(prose, separator=" ", ignore_nulls=True)).head(500)
    listed = rows.explode("term").drop_nulls()
    if listed["term"].n_unique() < 2 * MOST_CLASSES or any(map(_says_death, listed["term"].unique())):
        return False
    stem = pl.col("term").str.extract(r"(\p{L}{4,5})\p{L}*\W*$")
    return share(listed.select(pl.col("text").str.to_lowercase().str.contains(stem, literal=True)).to_series()) >= 0.5


def _deaths_among(column: Profile) -> list[str]:
    if not column.is_category or column.heading.has("before", "at_start") or column.words_per_cell > 6:
        return []
    return [value for value in column.levels if _says_death(value) and not _is_negative(value)]


def _says_death(value: str) -> bool:
    return not set(re.findall(r"\w+", value.lower())).isdisjoint(cell_words("death")) and not _is_negative(value)


def _is_negative(value: str) -> bool:
    return re.split(r"[\W_]", value.lower())[0] in cell_words("negative")


def _with_time(outcome: Outcome, cases: CaseTable, clock: Clock) -> Outcome:
    """Adds when it happened, and the stay that it happened in, where the data says so."""
    column, events = outcome.column, outcome.events
    if not clock or column is None:
        return outcome
    times = [time for time in cases.view if clock.reads(time) and time not in (clock.start, clock.end)]
    time = column if column in times else next((time for time in times if _dates(time, outcome)), None)
    end = _stay_end(outcome, time, cases, clock)
    # A later date of death is of a death after the stay, unless another column says that it was within.
    known = [time] if time and time is column else _times_of_events(events, time, end)
    return replace(
        outcome,
        occurred_at=_earliest(known),
        time_columns=tuple(known),
        stay_end=end,
        is_timed=bool(known or end) or (column.heading.has("after_stay", "duration") and bool(clock.end)),
    )


def _times_of_events(events: pl.Series | None, time: Profile | None, end: Profile | None) -> list[Profile]:
    """The columns whose earliest value dates every event. An event of the stay came by its end at the latest."""
    if events is None:
        return []
    if time and values_of(time).filter(events).count() == events.sum():
        return [time, end] if end and (values_of(time) > values_of(end)).any() else [time]
    if end and values_of(end).filter(events).count() == events.sum():
        return [time, end] if time else [end]
    return []


def _earliest(times: list[Profile]) -> str:
    """As SQL. The draft lists dates as `times` for it."""
    if len(times) < 2:
        return "".join(identifier(time.name) for time in times)
    return f"least({', '.join(identifier(time.name) + ('' if time.is_time else '::double') for time in times)})"


def _dates(time: Profile, outcome: Outcome) -> bool:
    """Whether the time is filled for the cases with the outcome, and hardly for any other."""
    if outcome.events is None or not 0 < time.filled < 1:
        return False
    is_filled, events = values_of(time).is_not_null(), outcome.events.fill_null(False)
    return share(is_filled.filter(events)) >= MOST and share(events.filter(is_filled)) >= MOST


def _stay_end(outcome: Outcome, time: Profile | None, cases: CaseTable, clock: Clock) -> Profile | None:
    """A death is of the stay if its time is, or if it is a status of the stay with no period of its own."""
    column = outcome.column
    if not (clock.end and column and outcome.is_death):
        return None
    if time:
        return clock.end if share(_is_by(time, clock.end)) >= MOST else None
    heading = column.heading
    if (
        heading.has_number
        or heading.has("years", "months", "follow_up")
        or cases.view.table_of(column) in cases.parents
    ):
        return None
    # `unit_discharge_status` goes with `unit_discharge_time`.
    ends = [end for end in cases.own_columns if clock.reads(end) and end.heading.has("end") and end.filled >= 0.5]
    return max([clock.end, *ends], key=lambda end: len(set(end.heading.words) & heading.without("end", "time")))


def _is_by(time: Profile, end: Profile) -> pl.Series:
    return time.times.dt.date() <= end.times.dt.date() if time.is_time else time.numbers <= end.numbers


def _within_the_stay(outcome: Outcome, clock: Clock) -> Outcome | None:
    """A patient's date of death also says which of their stays ended in it."""
    if not (outcome.is_death and outcome.time_columns and clock.end) or outcome.stay_end:
        return None
    events = _is_by(outcome.time_columns[0], clock.end).fill_null(False)
    if events.sum() < FEWEST_TO_QUOTE or Heading.of(outcome.task).has_number:
        return None
    within = replace(outcome, task="death_in_hospital", choice="death_in_hospital", stay_end=clock.end)
    return _counted(within, events, "yes")


def _without_repeats(outcomes: list[Outcome]) -> list[Outcome]:
    """Of the columns that tell of the same deaths, or of the same cases in any other way, the first stays."""
    kept: list[Outcome] = []
    for outcome in outcomes:
        if not any(outcome.task == other.task or _are_alike(outcome, other) for other in kept[:20]):
            kept.append(outcome)
    return kept


def _are_alike(one: Outcome, other: Outcome) -> bool:
    if one.events is None or other.events is None or not (one.is_death and other.is_death):
        return False
    first, second = one.events.fill_null(False), other.events.fill_null(False)
    return share((first & second).filter(first | second)) >= MOST
