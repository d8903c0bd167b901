"""Lists what could be the outcome. One is taken only if the user names it, or nothing else could be."""

import re
from collections.abc import Iterator
from dataclasses import replace

from notemart.core.errors import NotemartError, nearest
from notemart.drafting.attributes import is_known_at_start
from notemart.drafting.case_table import CaseTable
from notemart.drafting.clock import Clock
from notemart.drafting.outcome import Outcome, is_negative, says_death, task_name, with_events
from notemart.drafting.outcome_times import with_time, within_the_stay
from notemart.drafting.profiles import FEWEST_TO_QUOTE, MOST, Profile, share
from notemart.drafting.sql import identifier, literal
from notemart.drafting.term_lists import commonest_terms, term_outcome
from notemart.drafting.vocabulary import Heading, cell_words
from notemart.inputs.table import column_name

OUTCOME_TOPICS = ("label", "death", "survival", "event", "after_stay")
MOST_CLASSES, MOST_CHOSEN_CLASSES = 10, 50


def find_outcomes(cases: CaseTable, clock: Clock) -> list[Outcome]:
    """The likeliest first. A time of death is left out where it only dates another candidate."""
    ids = (cases.key, cases.patient, clock.start, clock.end)
    found = [outcome for column in cases.view if column not in ids for outcome in _outcomes_of(column, cases, clock)]
    found = [with_time(outcome, cases, clock) for outcome in found]
    dating = {time for outcome in found for time in outcome.time_columns if time is not outcome.column}
    found = [outcome for outcome in found if outcome.column not in dating]
    found += [within for outcome in found if (within := within_the_stay(outcome, clock))]
    found.sort(key=lambda outcome: _likeliness(outcome, clock), reverse=True)
    return _without_repeats(found)


def _likeliness(outcome: Outcome, clock: Clock) -> tuple[bool, ...]:
    is_of_the_stay = outcome.stay_end is not None and outcome.stay_end is clock.end
    is_a_whole_column = outcome.column is not None and outcome.choice == outcome.column.name
    return outcome.is_named, is_of_the_stay, outcome.is_timed, is_a_whole_column


def sure_outcomes(candidates: list[Outcome]) -> list[Outcome]:
    """The tasks of a table of labels; or else a column that is named as an outcome, and has no rival."""
    if given := [outcome for outcome in candidates if not outcome.column]:
        return given
    named = [outcome for outcome in candidates if outcome.is_named]
    if len(named) != 1:
        return []
    # `died` could be one outcome among others whose names mean nothing here, but `label` could not.
    is_the_label = Heading.of(named[0].choice).has_only("label", "bare_label") and not named[0].is_death
    return named if is_the_label or len(candidates) == 1 else []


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
        outcome = term_outcome(column, value.strip(), cases) if column.separator else _one_of(column, [value.strip()])
        if outcome.events is None or outcome.events.all() or not outcome.events.any():
            raise NotemartError(f"--outcome: either every case or none has '{value}' in {column.name}.")
    elif whole := _event_time(column) if clock.reads(column) or column.is_time else _whole(column, is_chosen=True):
        outcome = whole
    else:
        raise NotemartError(
            f"--outcome: {column.name} does not hold a few classes, numbers, or the times of some cases' events. "
            f"Name the value that counts, as in --outcome {column.name}=VALUE."
        )
    return with_time(outcome, cases, clock)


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


def _outcomes_of(column: Profile, cases: CaseTable, clock: Clock) -> Iterator[Outcome]:
    heading = column.heading
    if (
        is_known_at_start(column)
        or heading.has("sex", "staff", "contact", "birth")
        or column.is_sex
        or column.name == "followed_until"
    ):
        return
    is_named = heading.has(*OUTCOME_TOPICS) or heading.has_only("bare_label")
    is_named = is_named and not (heading.has("before", "estimate") or column.is_id)
    if column.is_time or clock.reads(column) or (is_named and _holds_years(column)):
        # Without a telling name, a time that only some cases have may be an event's.
        is_later = clock.start and column.is_time and share(column.times >= clock.start.times) >= MOST
        if (is_named or (is_later and not heading.has("start", "end"))) and (outcome := _event_time(column)):
            yield replace(outcome, is_named=is_named)
    elif column.separator:
        yield from (replace(term_outcome(column, term, cases), is_named=is_named) for term in commonest_terms(column))
    elif (deaths := _deaths_among(column)) and column.distinct > 2:
        yield replace(_one_of(column, deaths), is_named=True, is_death=True)
    elif (is_named or _has_two_values(column) or _is_length_of_stay(column)) and (outcome := _whole(column)):
        # As `No complication` does.
        names_an_event = bool(deaths) or any(Heading.of(value).has("event") for value in outcome.classes)
        if is_named or names_an_event or not (cases.is_shared(column) or column.is_id or heading.ends_with("site")):
            yield replace(outcome, is_named=is_named or names_an_event)


def _has_two_values(column: Profile) -> bool:
    return column.is_yes_or_no or (column.distinct == 2 and not column.heading.has("years"))


def _holds_years(column: Profile) -> bool:
    return column.heading.has("years") and column.share_matching(r"^[12]\d{3}$") == 1


def _is_length_of_stay(column: Profile) -> bool:
    heading = column.heading
    is_time_in_a_place = heading.has("duration", "days") and heading.has("case", "in_stay", "ward")
    is_named_so = heading.has("stay_length") or is_time_in_a_place
    return column.is_numeric and is_named_so and not heading.has("money", "estimate", "start", "offset")


def _whole(column: Profile, is_chosen: bool = False) -> Outcome | None:
    """The task whose labels are the column's cells."""
    if not (outcome := _outcome_of_labels(column, is_chosen)):
        return None
    is_death = column.heading.has("death") or any(map(says_death, outcome.classes[1:]))
    return replace(outcome, column=column, value=column.sql, is_death=is_death and outcome.kind == "binary")


def _outcome_of_labels(labels: Profile, is_chosen: bool) -> Outcome | None:
    """None if they make no task, or if listing their classes could quote one patient's cell unasked."""
    outcome = Outcome(task_name(labels.name), labels.name, f"{labels.cells.count():,} numbers")
    words = labels.cells.str.to_lowercase()
    if labels.is_yes_or_no:
        return with_events(outcome, words.is_in(cell_words("yes")), "yes")
    counts = dict(words.drop_nulls().value_counts().iter_rows()) if labels.distinct <= 200 else {}
    are_counts = labels.heading.has("duration", "days", "hours") or not labels.is_whole_number
    if labels.is_numeric and labels.distinct > 2 and (labels.distinct > MOST_CLASSES or are_counts):
        return replace(outcome, kind="continuous") if labels.has_only_numbers else None
    if not 2 <= len(counts) <= (MOST_CHOSEN_CLASSES if is_chosen else MOST_CLASSES):
        return None
    if not is_chosen and min(counts.values()) < FEWEST_TO_QUOTE and not any(map(says_death, counts)):
        return None
    if len(counts) > 2:
        return replace(outcome, kind="multiclass", classes=sorted(counts), summary=f"{len(counts)} classes")
    # The positive class is last: by its name, or else as the rarer.
    classes = sorted(counts, key=lambda word: (says_death(word), not is_negative(word), -counts[word], word))
    return with_events(replace(outcome, classes=classes), words == classes[1], classes[1])


def _event_time(column: Profile) -> Outcome | None:
    if not 0 < column.filled < 1:
        return None
    times = column.times if column.is_time else column.cells
    value = f"{identifier(column.name) if column.is_time else column.sql} is not null"
    outcome = Outcome(task_name(column.name), column.name, "", column=column, value=value)
    return with_events(replace(outcome, is_death=column.heading.has("death")), times.is_not_null(), "a time")


def _one_of(column: Profile, values: list[str]) -> Outcome:
    wanted = sorted({value.lower() for value in values})
    sql = f"lower(trim({identifier(column.name)}::varchar)) in ({', '.join(map(literal, wanted))})"
    if column.is_numeric and all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in wanted):
        sql = f"try_cast({identifier(column.name)} as double) in ({', '.join(wanted)})"
        events = column.numbers.is_in([float(value) for value in wanted])
    else:
        events = column.cells.str.to_lowercase().is_in(wanted)
    choice = f"{column.name}={values[0]}"
    outcome = Outcome(task_name(choice), choice, "", column=column, value=sql, is_death=says_death(values[0]))
    return with_events(outcome, events, "yes")


def _deaths_among(column: Profile) -> list[str]:
    if not column.is_category or column.heading.has("before", "at_start") or column.words_per_cell > 6:
        return []
    return [value for value in column.levels if says_death(value) and not is_negative(value)]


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
