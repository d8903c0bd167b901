"""What each number in a sentence states: of which field, in what unit, and whether it counts."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from notemart.extraction.conversion import converted, is_convertible
from notemart.extraction.grammar.clause import BRACKETS, FORWARD, Clause
from notemart.extraction.grammar.left_out import is_a_dose, is_a_norm, why_left_out
from notemart.extraction.grammar.number_lists import names_in_parallel_list, ratio_around, shared_unit
from notemart.extraction.grammar.owners import is_a_further_value, possible_owners, senses_of
from notemart.extraction.grammar.series import continues_a_series, place_in_time
from notemart.extraction.grammar.sides import side_order
from notemart.extraction.grammar.stages import stage_of
from notemart.extraction.grammar.subjects import subjects
from notemart.extraction.grammar.tables import FIRST_COLUMN
from notemart.extraction.lexicon import Sense
from notemart.extraction.mentions import UNREAD, Mention
from notemart.extraction.units import Unit


class Reading(NamedTuple):
    sense: Sense
    mention: Mention


def numbers_in(clause: Clause, current_column: int | None) -> Iterator[tuple[int, int, Sense, Mention]]:
    """The positions of each owner and its number, with what they state."""
    latest: defaultdict[int, dict[str, int]] = defaultdict(dict)  # each owner's last number for each field
    last_owner = None
    for number in clause.of_kind("number", range(clause.size)):
        if is_a_norm(clause, number):
            continue
        listed_names = names_in_parallel_list(clause, number)
        is_listed = listed_names is not None
        for owner in possible_owners(clause, number, last_owner) if listed_names is None else listed_names:
            earlier = max(latest[owner].values(), default=None)
            if not (reading := _reading(clause, owner, number, earlier, is_listed)):
                continue
            sense, mention = reading
            is_of_another_field = sense.name not in latest[owner] and _is_distinct(clause, number)
            is_new = earlier is None or _is_another_value(clause, sense, earlier, number, current_column)
            if is_new or is_of_another_field:
                mention = _counted_or_left_out(clause, owner, number, reading, current_column)
                if not mention.left_out or (mention.left_out == UNREAD and clause.value(number).unit):
                    latest[owner][sense.name], last_owner = number, owner
                yield owner, number, sense, mention
                break


def _is_distinct(clause: Clause, number: int) -> bool:
    """Whether its unit or its place in a ratio can give it to another field of the same name."""
    return bool(clause.value(number).unit) or clause.text(number - 1) == "/"


def _is_another_value(clause: Clause, sense: Sense, earlier: int, number: int, current_column: int | None) -> bool:
    if is_a_further_value(clause, number):
        return True
    if not sense.field.keeps_every_value:
        return False
    first_of_ratio = ratio_around(clause, number)[0]
    if earlier >= first_of_ratio:
        return True  # the first of the ratio was another value
    return continues_a_series(clause, earlier, first_of_ratio, is_a_table_of_times=current_column is not None)


def _counted_or_left_out(
    clause: Clause, owner: int, number: int, reading: Reading, current_column: int | None
) -> Mention:
    """An earlier value is left out, unless the field keeps every value."""
    sense, mention = reading
    if is_a_dose(clause, number, sense):
        return mention._replace(left_out="a dose")
    if clause.text(number - 1) == "/" and not side_order(clause):
        number = ratio_around(clause, number)[0]
    left_out = why_left_out(clause, number, current_column)
    if mention.left_out:
        return mention._replace(left_out=left_out or mention.left_out)
    if not sense.field.keeps_every_value or left_out not in (None, "historical"):
        return mention._replace(left_out=left_out)
    place = place_in_time(clause, owner, number, bool(left_out), runs_backwards=current_column == FIRST_COLUMN)
    return mention._replace(place=place, stage=stage_of(clause, owner, number))


def _reading(clause: Clause, owner: int, number: int, earlier: int | None, is_listed: bool) -> Reading | None:
    """The first of the owner's senses that the number fits."""
    senses = [sense for sense in senses_of(clause, owner) if not sense.sign and subjects(clause, owner, sense)]
    quantity = clause.value(number)
    for sense in _for_place_in_ratio(clause, senses, number, is_listed):
        unit = _own_unit(clause, number, sense) or _implied_unit(clause, owner, number, earlier, sense, is_listed)
        units = clause.lexicon.units
        if mention := converted(quantity._replace(unit=unit), sense.name, sense.field, units, sense.needs_unit):
            return Reading(sense, mention)
    return None


def _for_place_in_ratio(clause: Clause, senses: list[Sense], number: int, is_listed: bool) -> list[Sense]:
    """Fields that share a name and a unit take the numbers of a ratio in turn, as in "BP 120/80"."""
    place = ratio_around(clause, number).index(number)
    alike: dict[tuple[str, frozenset[str]], dict[str, Sense]] = {}
    for sense in senses:
        alike.setdefault((sense.field.unit, sense.structures), {}).setdefault(sense.name, sense)
    chosen = []
    for senses_by_field in alike.values():
        in_turn = list(senses_by_field.values())
        # Each number of a pair can also have its own name, side or unit.
        is_a_pair = len(in_turn) == 1 and (is_listed or side_order(clause) or len(alike) > 1)
        chosen += in_turn if is_a_pair else in_turn[place : place + 1]
    return chosen


def _own_unit(clause: Clause, number: int, sense: Sense) -> Unit | None:
    """An H or an L is a flag, unless the field is in hours or litres."""
    unit = clause.value(number).unit
    is_a_flag = unit and unit.may_be_a_flag and not is_convertible(unit, sense.field, clause.lexicon.units)
    return None if is_a_flag else unit


def _unit_of_its_norm(clause: Clause, number: int) -> Unit | None:
    """A row of a laboratory's table often ends with it, as in "CRP  2.1  H  0-0.5  mg/dL"."""
    over = ("number", "unit", "link", "grade", "colon", *BRACKETS)
    for position in clause.walk(number, FORWARD, over, skipping_words=1):
        kind, value = clause.kinds[position], clause.value(position)
        if kind == "number" and value.is_exact:
            break
        unit = value.unit if kind == "number" else value if kind == "unit" else None
        if unit and unit.meanings[0].is_per_volume:
            return unit
    return None


def _implied_unit(
    clause: Clause, owner: int, number: int, earlier: int | None, sense: Sense, is_listed: bool
) -> Unit | None:
    """From the label, as in "IVSd (mm) 11", from the next cell, or from another number of the same measure."""
    after = max(owner, number)
    nearby = [*reversed(range(owner, number)), *clause.walk(after, FORWARD, ("unit", "link", "close"))]
    labelled = [unit for unit in clause.values(clause.of_kind("unit", nearby)) if not unit.may_be_a_flag]
    if labelled and not is_listed:
        return labelled[0]
    unit = next(iter(labelled), None) or shared_unit(clause, number)
    if is_listed:  # the list's last unit need not be that of every name in it
        return unit if unit and is_convertible(unit, sense.field, clause.lexicon.units) else None
    if unit is None or unit.may_be_a_flag:
        unit = _unit_of_its_norm(clause, number)
    if unit is None and earlier is not None:
        return clause.value(earlier).unit or shared_unit(clause, earlier)
    return unit or (clause.topic.unit if clause.kinds[owner] == "structure" else None)
