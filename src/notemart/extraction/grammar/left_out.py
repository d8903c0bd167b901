"""Numbers that are not this study's value: norms, earlier values, changes, and those taken under stress."""

from itertools import takewhile

from notemart.extraction.conversion import is_convertible
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, Clause
from notemart.extraction.lexicon import Sense
from notemart.extraction.unit_sizes import COUNT

FORMER = {"from", "vs", "versus", "baseline", "previously", "previous", "prior", "compared"}
CURRENT = {"now", "today", "currently", "current", "correction"}
NORMS = {"normal", "nl", "ref", "reference", "n", "nr", "uln", "threshold", "cutoff", "nml"}
RESTING = "resting"  # the group of `qualifiers` that cancels an aside
TARGETS = {"goal", "goals", "target", "targets", "targeting", "aim", "aiming", "threshold", "cutoff"}
CONDITIONS = {"if", "unless", "until", "keep", "maintain", "hold", "call", "notify", "titrate", "prn", *TARGETS}
DIFFERENCES = {"drop", "fall", "rise", "increase", "decrease", "decline", "reduction", "change", "difference"}
WORDS_OF_A_TARGET = 5
LIMITS = {"threshold", "cutoff", "criterion"}


def is_a_norm(clause: Clause, number: int) -> bool:
    """Whether it is the normal range that stands beside a value."""
    if clause.value(number).is_exact:
        return False
    if clause.kind(number - 2) == "open" and clause.text(number - 1) in NORMS:
        return True
    follows_a_value = clause.has("number", range(max(0, number - 6), number))
    if follows_a_value and not NORMS.isdisjoint(clause.texts(range(number - 3, number))):
        return True
    is_bracketed = clause.has("open", clause.walk(number, BACK, ("link", "colon", "grade", "open"), skipping_words=2))
    next_numbers = clause.of_kind("number", clause.walk(number, FORWARD, ("close", "colon", "link", "unit", "number")))
    precedes_a_value = any(quantity.is_exact for quantity in clause.values(next_numbers))
    return precedes_a_value and (is_bracketed or not follows_a_value)


def is_a_dose(clause: Clause, number: int, sense: Sense) -> bool:
    """As in "potassium 8 mEq daily". Without such a word, "mEq" would stand for mEq/L."""
    unit = clause.value(number).unit
    if not unit or unit.may_be_a_flag or unit.meanings[0].numerator == COUNT:
        return False
    if is_convertible(unit, sense.field, clause.lexicon.units) or unit.meanings[0].is_per_volume:
        return False
    return not set(clause.lexicon.type.doses).isdisjoint(clause.texts(range(clause.size)))


def why_left_out(clause: Clause, number: int, current_column: int | None) -> str | None:
    if current_column is not None and _is_in_another_column(clause, number, current_column):
        return "historical"
    if _is_called_former(clause, number) or _is_updated_later(clause, number):
        return "historical"
    if clause.text(number + 1) in LIMITS:
        return "reference"
    if _is_a_target(clause, number):
        return "a target"
    if _is_a_difference(clause, number):
        return "a change"
    if clause.text(number + 1) in ("->", "→") or clause.texts([number + 1, number + 2]) == ["-", ">"]:
        return "historical"
    if _is_under_an_aside(clause, number):
        return "not at rest"
    return None


def _is_a_target(clause: Clause, number: int) -> bool:
    """As in "goal pressure 130/80", and in "hold if the rate is under 50", where only a bound or a range is one."""
    label = list(clause.walk(number, BACK, ("link", "of", "name", "colon", "structure", "word", "open")))
    if not TARGETS.isdisjoint(clause.texts([*label[:WORDS_OF_A_TARGET], number + 1])):
        return True
    return not clause.value(number).is_exact and not CONDITIONS.isdisjoint(clause.texts(range(number)))


def _is_a_difference(clause: Clause, number: int) -> bool:
    """As in "fell by 2", "a drop in the level of 2" and "a 2 g/dL drop"."""
    if clause.text(number - 1) == "by" or clause.text(number + 1) in DIFFERENCES:
        return True
    label = clause.walk(number, BACK, ("link", "of", "name", "structure", "grade", "word"))
    return clause.text(number - 1) == "of" and not DIFFERENCES.isdisjoint(clause.texts(label)[:WORDS_OF_A_TARGET])


def _is_in_another_column(clause: Clause, number: int, current_column: int) -> bool:
    row = [cell for cell in clause.of_kind("number", range(clause.size)) if not is_a_norm(clause, cell)]
    if len(row) >= 3:
        row = [cell for cell in row if clause.value(cell).is_exact]
    return len(row) > 1 and number != row[min(current_column, len(row) - 1)]


def _is_called_former(clause: Clause, number: int) -> bool:
    """As in "previously 30%" and "(was 30%)"."""
    words = clause.texts([number - 2, number - 1])
    if words in (["(", "was"], [",", "was"]):
        return True
    return not FORMER.isdisjoint(words) and words[-1] not in CURRENT


def _is_updated_later(clause: Clause, number: int) -> bool:
    """As the first number is in "30%, now 55%"."""
    for position in range(number + 1, clause.size):
        word = clause.text(position)
        if word in CURRENT:
            is_about_the_number_before = clause.kind(position - 1) == "number" and word != "correction"
            has_a_number = clause.has("number", clause.walk(position, FORWARD, ("link", "join", "number")))
            return has_a_number and not is_about_the_number_before
        if clause.items[position].is_a_measure:
            break
    return False


def _end_of_pair(clause: Clause, number: int) -> int:
    """Past a number in another unit that goes with this one, as in "4.5 m/s and 81 mmHg" or "4.5 m/s (81 mmHg)"."""
    if clause.kind(number + 2) != "number" or clause.value(number).unit in (None, clause.value(number + 2).unit):
        return number
    if (clause.kind(number + 1), clause.kind(number + 3)) == BRACKETS:
        return number + 3
    return number + 2 if clause.text(number + 1) == "and" else number


def _is_under_an_aside(clause: Clause, number: int) -> bool:
    """As in "40 mmHg with Valsalva", unless it is said to be at rest."""
    if "aside" not in clause.kinds:
        return clause.topic.is_an_aside
    following = clause.walk(
        _end_of_pair(clause, number), FORWARD, ("aside", "of", "break", "link", *BRACKETS), skipping_words=1
    )
    after = list(takewhile(lambda position: clause.text(position) != ";", following))
    if RESTING in clause.values(after):
        return False
    over = ("aside", "link", "of", "name", "structure", "colon", "grade", "break", *BRACKETS)
    before = clause.walk(number, BACK, over, skipping_words=4)
    labels = [position for position in range(number) if clause.kind(position + 1) == "colon"]
    return clause.has("aside", [*after, *before, *labels])
