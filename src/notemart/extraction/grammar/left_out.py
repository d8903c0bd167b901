"""Numbers that are not this study's value: norms, earlier values, changes, and those taken under stress."""

from itertools import takewhile

from notemart.extraction.conversion import is_convertible
from notemart.extraction.grammar.changes import is_a_change
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, Clause
from notemart.extraction.lexicon import Sense
from notemart.extraction.unit_sizes import COUNT

FORMER = {"from", "vs", "versus", "baseline", "previously", "previous", "prior", "compared"}
CURRENT = {"now", "today", "currently", "current", "correction"}
NORMS = {"normal", "nl", "ref", "reference", "n", "nr", "uln", "threshold", "cutoff", "nml"}
RESTING = "resting"  # the group of `qualifiers` that cancels an aside
TARGETS = {"goal", "goals", "target", "targets", "targeting", "aim", "aiming", "threshold", "cutoff"}
CONDITIONS = {"if", "unless", "until", "keep", "maintain", "hold", "call", "notify", "titrate", "prn", *TARGETS}
ORDERS = {"give", "administer", "inject", "call", "page", "notify", "hold", "treat", "transfuse", "replete", "replace"}
EXPECTED = {"predicted", "pred", "expected", "ideal"}
LONGEST_RANGES = 16  # items
WORDS_OF_A_TARGET = 5
LIMITS = {"threshold", "cutoff", "criterion"}


def is_a_norm(clause: Clause, number: int) -> bool:
    """Whether it is the normal range that stands beside a value."""
    if _is_among_leading_ranges(clause, number):
        return True
    if clause.value(number).is_exact or clause.value(number).is_plural:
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


def _is_among_leading_ranges(clause: Clause, number: int) -> bool:
    """A flowsheet gives the day's range in brackets, and then the last value: "(100-140)/(60-80) 132/72"."""
    label = number - 1
    while label > number - LONGEST_RANGES and _is_of_a_range(clause, label):
        label -= 1
    if clause.kind(label) not in ("name", "colon") or clause.kind(label + 1) != "open":
        return False
    depth, has_a_range = 0, False
    for position in range(label + 1, label + LONGEST_RANGES):
        kind = clause.kind(position)
        if not _is_of_a_range(clause, position):
            break
        if kind == "number" and depth == 0:
            return has_a_range and position > number and not clause.value(position).is_a_duration
        depth += (kind == "open") - (kind == "close")
        has_a_range |= clause.text(position) == "-" or (kind == "number" and not clause.value(position).is_exact)
    return False


def _is_of_a_range(clause: Clause, position: int) -> bool:
    return clause.kind(position) in ("number", "unit", *BRACKETS) or clause.text(position) in ("-", "/")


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
    is_before_an_arrow = clause.text(number + 1) == "→" or clause.texts([number + 1, number + 2]) == ["-", ">"]
    if is_a_change(clause, number) and not is_before_an_arrow:
        return "a change"
    if clause.text(number + 1) in LIMITS or _is_said_to_be_the_norm(clause, number):
        return "reference"
    if _is_a_target(clause, number) or _is_in_an_order(clause, number):
        return "a target"
    if _is_a_denied_bound(clause, number):
        return "negated"
    if is_before_an_arrow or _is_called_former(clause, number) or _is_updated_later(clause, number):
        return "historical"
    if _is_under_an_aside(clause, number):
        return "not at rest"
    return None


def _is_a_denied_bound(clause: Clause, number: int) -> bool:
    """As in "no fever above 38"."""
    is_denied = clause.kind(number - 1) == "name" and clause.text(number - 2) in ("no", "denies", "without")
    return is_denied and clause.value(number).high is None


def _is_a_target(clause: Clause, number: int) -> bool:
    """As in "goal pressure 130/80", and in "hold if the rate is under 50", where only a bound or a range is one."""
    label = list(clause.walk(number, BACK, ("link", "of", "name", "colon", "structure", "word", "open")))
    if not TARGETS.isdisjoint(clause.texts([*label[:WORDS_OF_A_TARGET], number + 1])):
        return True
    return not clause.value(number).is_exact and not CONDITIONS.isdisjoint(clause.texts(range(number)))


def _is_in_an_order(clause: Clause, number: int) -> bool:
    """As in "151-200 give 2 units", "transfuse for a level under 7" and "replete to 4"."""
    quantity = clause.value(number)
    if clause.text(0) in ORDERS and (clause.text(number - 1) == "to" or not quantity.is_exact):
        return True
    if quantity.is_exact or quantity.is_plural:
        return False
    following = number + 1
    while clause.text(following) in (",", ":", "=", "-", "→", "then", "please"):
        following += 1
    unit = clause.value(following).unit if clause.kind(following) == "number" else None
    is_dosed = unit is not None and not unit.is_compound and unit.meanings[0].numerator.name == "international_unit"
    if is_dosed or clause.text(following) in ORDERS or clause.texts([number - 2, number - 1]) == ["should", "be"]:
        return True
    # "Tylenol for ...", but not "notable for ..." or "admitted for ...".
    opens_with_a_remedy = clause.text(1) == "for" and not clause.text(0).endswith(("able", "ant", "ive", "ed"))
    is_first = not clause.has("number", range(number))
    return (clause.text(0) == "for" or opens_with_a_remedy) and is_first and None in (quantity.low, quantity.high)


def _is_said_to_be_the_norm(clause: Clause, number: int) -> bool:
    """As in "predicted volume 3.2", "the normal range is 3 to 5" and "a normal level is 135-145".

    "Normal fraction 55-60%" is a finding.
    """
    label = list(clause.walk(number, BACK, ("link", "of", "name", "colon", "structure", "grade", "word")))
    for position in label[: WORDS_OF_A_TARGET + 1]:
        word, between = clause.text(position), range(position + 1, number)
        if clause.kinds[position] == "name":
            continue
        if word in EXPECTED:
            is_a_share = clause.kind(position - 1) in ("unit", "number") or clause.text(position - 1) in ("of", "as")
            return not is_a_share and not clause.has("word", between)
        if word in NORMS or word == "healthy":
            return _is_defined(clause, position, number) or _is_a_normal_range(clause, position, number)
    return False


def _is_defined(clause: Clause, normal: int, number: int) -> bool:
    opens_the_sentence = normal == 0 or (normal == 1 and clause.text(0) in ("a", "the"))
    is_of_one_name = len(clause.of_kind("name", range(normal, number))) == 1
    return opens_the_sentence and is_of_one_name and clause.text(number - 1) in ("is", "are", "between", "from")


def _is_a_normal_range(clause: Clause, normal: int, number: int) -> bool:
    is_within_it = clause.text(normal - 1) in ("in", "within", "low", "high") or clause.text(number - 1) == "at"
    names_a_range = clause.text(normal + 1) in ("range", "ranges", "values", "interval")
    return names_a_range and not is_within_it and not clause.value(number).is_exact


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
