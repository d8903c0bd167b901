"""Which name each number in a sentence belongs to."""

from collections.abc import Iterator

from notemart.extraction.grammar import BRACKETS, Clause
from notemart.extraction.lexicon import Item, Sense
from notemart.extraction.mentions import Mention
from notemart.extraction.quantities import converted

FORMER = frozenset(["from", "vs", "versus", "baseline", "previously", "previous", "prior", "compared"])
NORMS = frozenset(["normal", "nl", "ref", "reference", "n", "nr", "uln", "threshold", "cutoff", "nml"])
CURRENT = frozenset(["now", "today", "currently", "current", "to"])
MOST_WORDS_WITH_A_UNIT = 7


def numbers_in(clause: Clause, current_column: int | None) -> Iterator[tuple[int, int, Sense, Mention]]:
    """The places of each name and its number, with what they state."""
    taken: dict[int, int] = {}
    for place, item in enumerate(clause.items):
        if item.kind != "number" or _is_norm(clause, place):
            continue
        left_out = _why_left_out(clause, place, current_column)
        for name in _owners(clause, place, taken):
            quantity = item.value._replace(unit=item.value.unit or _implied_unit(clause, name, place))
            found = [
                (sense, mention)
                for sense in _senses(clause, name)
                if not sense.sign
                and clause.subjects(name, sense)
                and (mention := converted(quantity, sense.name, sense.field, clause.lexicon))
            ]
            for sense, mention in found[:1]:
                yield name, place, sense, mention._replace(left_out=left_out)
            if not left_out and (found or not any(not sense.sign for sense in _senses(clause, name))):
                taken[name] = place
            if found or not _senses(clause, name):
                break


def _senses(clause: Clause, place: int) -> list[Sense]:
    item = clause.items[place]
    return clause.lexicon.of_structures[item.value] if item.kind == "structure" else item.senses or []


def _is_measure(item: Item) -> bool:
    """A name that takes numbers, for a field or not."""
    return item.kind == "name" and (not item.senses or any(not sense.sign for sense in item.senses))


def _owners(clause: Clause, place: int, taken: dict[int, int]) -> Iterator[int]:
    """The names that a number could belong to, the likeliest first."""
    items, unit = clause.items, clause.items[place].value.unit or _shared_unit(clause, place)
    if (paired := _paired(clause, place)) is not None:
        yield paired
        return
    # "A 45 mmHg mean gradient", "12 mm in AP diameter".
    ahead = next(
        (one for one in clause.walk(place, 1, ("of", "structure", "side", "name")) if _is_measure(items[one])), None
    )
    if (
        ahead is not None
        and unit
        and not any(
            clause.kinds[one] in ("number", "colon")
            for one in clause.walk(ahead, 1, ("link", "colon", "number", "of", "unit", *BRACKETS))
        )
    ):
        if items[ahead].senses or clause.text(place + 1) == "in" and items[ahead].text not in ("diameter", "dimension"):  # noqa: RUF021
            yield ahead
    words, passed = 0, None
    for other in range(place - 1, -1, -1):
        item = items[other]
        words += item.kind == "word"
        is_new_label = (
            item.kind == "colon"
            and clause.kind(other - 1) == "word"
            and clause.kind(other - 2) not in ("name", "link", "open", "of")
        )
        if (
            words > (MOST_WORDS_WITH_A_UNIT if unit else 2)
            or is_new_label
            or (item.text == ";"
            and not _continues(clause, place))
        ):
            return
        if (
            item.kind == "word"
            and item.text not in FORMER
            and clause.text(other - 1) == ","
            and not _continues(clause, place)
        ):
            return
        if item.kind == "structure" and not _senses_numbers(clause, other):
            passed = other if passed is None else passed
        elif _is_measure(item) or item.kind == "structure":
            if (
                not item.senses
                and item.kind == "name"
                and clause.kind(other - 1) in ("structure", "name", "of")
                and _qualifies(clause, other)
            ):
                continue
            if (
                passed is not None
                and passed not in clause.named_structures(other)
                and clause.kind(passed - 1) not in ("of", "side")
            ):
                return
            # The same name can go on to a second number: in another unit, on another side, or for today.
            is_free = (
                other not in taken
                or _continues(clause, place)
                or (unit and unit[0] != (items[taken[other]].value.unit or unit)[0])
            )
            if is_free:
                yield other
            return


def _senses_numbers(clause: Clause, place: int) -> bool:
    return any(not sense.sign for sense in _senses(clause, place))


def _qualifies(clause: Clause, place: int) -> bool:
    """In "pelvic diameter" and "septal dimension", the second word only says that the first is measured."""
    return clause.text(place) in ("diameter", "dimension", "diam", "size") or (
        clause.text(place) == "vti" and clause.kind(place - 1) == "of"
    )


def _continues(clause: Clause, place: int) -> bool:
    before = list(clause.walk(place, -1, ("link", "colon", "side", "of", "open", "structure"), 1))
    after = list(clause.walk(place, 1, ("of", "side", "open")))
    if any(clause.kinds[one] == "side" for one in before + after):
        return True
    # "35% by M-mode and 45% by Simpson's" are two values, and both must be seen.
    return any(clause.text(one) in CURRENT for one in before) or clause.text(place + 1) == "by"


def _paired(clause: Clause, place: int) -> int | None:
    """In "peak/mean gradient 40/22", the name with the same place in its list."""

    def listed(at: int, kind: str) -> list[int]:
        first = last = at
        while clause.text(first - 1) in ("/", "and") and clause.kind(first - 2) == kind:
            first -= 2
        while clause.text(last + 1) in ("/", "and") and clause.kind(last + 2) == kind:
            last += 2
        return list(range(first, last + 1, 2))

    numbers = listed(place, "number")
    between = clause.walk(numbers[0], -1, ("name", "link", "of", "colon", "unit", "structure", *BRACKETS), 2)
    name = next((one for one in between if clause.kinds[one] == "name"), None) if len(numbers) > 1 else None
    names = listed(name, "name") if name is not None else []
    return names[numbers.index(place)] if len(names) == len(numbers) else None


def _shared_unit(clause: Clause, place: int) -> tuple[str, float] | None:
    is_listed = clause.text(place + 1) in ("/", "and", "x") and clause.kind(place + 2) == "number"
    return clause.items[place + 2].value.unit if is_listed else None


def _implied_unit(clause: Clause, name: int, place: int) -> tuple[str, float] | None:
    """From the label, as in "IVSd (mm) 11", from the next cell, or from the last number of a list."""
    places = [*range(name, place), *clause.walk(place, 1, ("unit", "link"))]
    return next((clause.items[one].value for one in places if clause.kinds[one] == "unit"), None) or _shared_unit(
        clause, place
    )


def _is_norm(clause: Clause, place: int) -> bool:
    if clause.items[place].value.is_exact:
        return False
    before = list(clause.walk(place, -1, ("link", "colon", "grade", "open"), 2))
    follows_value = any(clause.kinds[one] == "number" for one in range(max(0, place - 6), place))
    is_named_norm = any(clause.text(one) in NORMS for one in range(max(0, place - 3), place))
    is_bracketed = any(clause.kinds[one] == "open" for one in before)
    precedes_value = any(
        clause.kinds[one] == "number" and clause.items[one].value.is_exact
        for one in clause.walk(place, 1, ("close", "colon", "link", "unit", "number"))
    )
    opens_with_norm = clause.kind(place - 2) == "open" and clause.text(place - 1) in NORMS
    return (
        opens_with_norm or (is_named_norm and follows_value) or (precedes_value and (is_bracketed or not follows_value))
    )


def _why_left_out(clause: Clause, place: int, current_column: int | None) -> str | None:
    if current_column is not None:
        row = [one for one, item in enumerate(clause.items) if item.kind == "number" and not _is_norm(clause, one)]
        if len(row) > 1 and place != row[min(current_column, len(row) - 1)]:
            return "historical"
    before = [clause.text(one) for one in range(max(0, place - 2), place)]
    if FORMER.intersection(before) and not CURRENT.intersection(before[-1:]) or before in (["(", "was"], [",", "was"]):  # noqa: RUF021
        return "historical"
    if clause.text(place + 1) in ("->", "→") or (clause.text(place + 1), clause.text(place + 2)) == ("-", ">"):
        return "historical"
    around = ("aside", "link", "of", "name", "structure", "colon", "grade", "break", *BRACKETS)
    after = list(clause.walk(place, 1, ("aside", "of", "break", "open", "link"), 1))
    before_it = list(clause.walk(place, -1, around, 4))
    if not any(clause.text(one) in ("rest", "resting") for one in after) and any(
        clause.kinds[one] == "aside" for one in after + before_it
    ):
        return "not at rest"
    return None
