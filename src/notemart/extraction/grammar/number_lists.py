"""Numbers that come in a row: a ratio such as 120/80, or a list that answers to a list of names."""

from collections.abc import Iterable

from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, Clause, remembered
from notemart.extraction.units import Unit

LIST_MARKS = (",", "and", "&")
LONGEST_LIST = 12  # entries, on either side of a number
LONGEST_BRACKET = 12  # items


@remembered
def ratio_around(clause: Clause, number: int) -> list[int]:
    """The numbers that slashes join to this one, with it."""
    first = last = number
    while clause.text(first - 1) == "/" and clause.kind(first - 2) == "number":
        first -= 2
    while clause.text(last + 1) == "/" and clause.kind(last + 2) == "number":
        last += 2
    return list(range(first, last + 1, 2))


def list_around(clause: Clause, number: int) -> list[int]:
    """The first number of each entry in a list such as "120/80, 72 (60-100), and 16"."""
    entries = [ratio_around(clause, number)[0]]
    while len(entries) < LONGEST_LIST and (earlier := _entry_before(clause, entries[0])) is not None:
        entries.insert(0, earlier)
    while len(entries) < 2 * LONGEST_LIST and (later := _entry_after(clause, entries[-1])) is not None:
        entries.append(later)
    return entries


def shared_unit(clause: Clause, number: int) -> Unit | None:
    """The unit of a later number, as in "40/22 mmHg", "5, 6 and 8 mm" and "from 798 to 98 umol/L"."""
    last = number
    while not clause.value(last).unit:
        is_paired = clause.text(last + 1) in ("/", "x", "to") and clause.kind(last + 2) == "number"
        following = last + 2 if is_paired else _entry_after(clause, last)
        if following is None or following > number + 2 * LONGEST_LIST:
            return None
        last = following
    # Commas alone make no list of one measure: "RR 16, 37.1 C" and "count 12, and 80% bands".
    words = clause.texts(range(number, last))
    is_another_measure = "," in words and ("and" not in words or clause.kind(last + 1) in ("name", "word", "grade"))
    return None if is_another_measure and clause.text(last + 1) != "respectively" else clause.value(last).unit


def names_in_parallel_list(clause: Clause, number: int) -> list[int] | None:
    """If the number's list answers to a list of names, the name in its place, or none if that one is unknown.

    As in "peak/mean gradient 40/22" and "sodium, urea and albumin were 130, 9 and 3.1, respectively".
    """
    ratio, entries = ratio_around(clause, number), list_around(clause, number)
    for numbers, own in ((entries, ratio[0]), (ratio, number)):
        if len(numbers) > 1 and (names := _names_before(clause, numbers) or _names_after(clause, numbers)):
            if numbers is ratio and _takes_a_ratio(clause, names[-1]):
                return None
            name = names[numbers.index(own)]
            return [] if name is None else [name]
    return None


def _takes_a_ratio(clause: Clause, name: int | None) -> bool:
    """Whether fields that differ in nothing else share the name, as two share "blood pressure"."""
    senses = [] if name is None else clause.items[name].senses or []
    return len({sense.name for sense in senses}) > len({(sense.field.unit, sense.structures) for sense in senses})


@remembered
def _entry_after(clause: Clause, number: int) -> int | None:
    position = ratio_around(clause, number)[-1] + 1
    if clause.kind(position) == "open" and "close" in clause.kinds[position : position + LONGEST_BRACKET]:
        position = clause.kinds.index("close", position) + 1
    marks_start = position
    while clause.text(position) in LIST_MARKS:
        position += 1
    return position if position > marks_start and clause.kind(position) == "number" else None


@remembered
def _entry_before(clause: Clause, number: int) -> int | None:
    if clause.text(number - 1) not in LIST_MARKS:
        return None
    for position in clause.of_kind("number", range(max(0, number - LONGEST_BRACKET), number)):
        if _entry_after(clause, position) == number:
            return ratio_around(clause, position)[0]
    return None


def _names_before(clause: Clause, numbers: list[int]) -> list[int | None]:
    """A name for each number, from the entries of the list that leads up to them. Empty if there is no such list."""
    marks = ("/", *LIST_MARKS)
    entries: list[list[int]] = [[]]  # from the last back, each with its positions in order
    over = ("name", "link", "of", "colon", "unit", "structure", "grade", "side", "word", "join", "number", *BRACKETS)
    for position in clause.walk(numbers[0], BACK, over):
        if clause.kinds[position] == "number" and not clause.value(position).is_a_duration:
            break
        is_a_mark = clause.text(position) in marks and not _is_in_brackets(clause, position, numbers[0])
        if not is_a_mark:
            entries[-1].insert(0, position)
        elif entries[-1] and len(entries) == len(numbers):
            break
        elif entries[-1]:
            entries.append([])
    if len(entries) < len(numbers) or not entries[-1]:
        return []
    entries.reverse()
    names = [_name_that_ends(clause, entry) for entry in entries[:-1]] + [_measure_among(clause, entries[-1])]
    # Other words may name a measure that the report type lacks, or may be a clause of their own.
    is_said_to_be_a_list = "respectively" in clause.texts(range(numbers[-1], clause.size))
    ends_like_a_list = clause.text(entries[-1][0] - 1) != ","
    return names if None not in names or (is_said_to_be_a_list and ends_like_a_list) else []


def _is_in_brackets(clause: Clause, position: int, end: int) -> bool:
    """As the slash is in "IVS (d/s) 8/12". In "(peak/mean) 40/22" it parts two names all the same."""
    parts_names = clause.kind(position - 1) == clause.kind(position + 1) == "name"
    return clause.closes_a_bracket(position, end) and not parts_names


def _name_that_ends(clause: Clause, entry: list[int]) -> int | None:
    """Only such words as "level", a unit or an abbreviation in brackets may follow it."""
    return _measure_among(clause, clause.walk(entry[-1] + 1, BACK, ("name", "link", "unit", *BRACKETS)))


def _measure_among(clause: Clause, positions: Iterable[int]) -> int | None:
    """The first that is a field's, or else the first of any."""
    measures = [position for position in positions if clause.items[position].is_a_measure]
    return min(measures, key=lambda measure: not clause.items[measure].senses, default=None)


def _names_after(clause: Clause, numbers: list[int]) -> list[int | None]:
    """As in "40/22 (peak/mean)", unless those names have numbers of their own."""
    name = clause.first("name", clause.walk(numbers[-1], FORWARD, ("name", "open")))
    if name is None:
        return []
    names = clause.list_around(name)
    has_own_numbers = clause.has("number", clause.walk(names[-1], FORWARD, ("colon", "link", "number")))
    return [*names] if len(names) == len(numbers) and not has_own_numbers else []
