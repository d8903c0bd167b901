"""Numbers that say by how much a measure changed, and so are not its value."""

from notemart.extraction.grammar.clause import BACK, Clause
from notemart.extraction.quantities import MOVES

DIFFERENCES = {"drop", "fall", "rise", "increase", "decrease", "decline", "reduction", "change", "difference"}
# These are also said of other things, as in "blood loss", and so count only beside the measure's name.
LOOSE_DIFFERENCES = {"loss", "gain", "bump", "jump", "delta", "δ", "increment", "decrement", "improvement"}
MOVES_OR_GRADES = {"increased", "decreased", "reduced", "improved"}  # "decreased 35%" usually gives the value
COMPARISONS = {"higher", "lower", "more", "less", "greater", "heavier", "lighter"}
FILLERS = {"about", "around", "approximately", "approx", "roughly", "nearly", "almost", "another", "only", "~"}
WORDS_OF_A_LABEL = 5


def is_a_change(clause: Clause, number: int) -> bool:
    if clause.text(number - 1) == "by":
        return True
    return _follows_a_noun(clause, number) or _follows_a_verb(clause, number) or _is_called_a_change(clause, number)


def _is_a_noun(clause: Clause, position: int) -> bool:
    """A field can be a change itself, such as "weight loss"."""
    return clause.text(position) in DIFFERENCES | LOOSE_DIFFERENCES and clause.kind(position) != "name"


def _follows_a_noun(clause: Clause, number: int) -> bool:
    """As in "a drop in the level of 2", "weight gain: 2 kg" and "delta weight 2 kg"."""
    label = clause.walk(number, BACK, ("link", "of", "name", "structure", "grade", "word"))
    nouns = [position for position in list(label)[:WORDS_OF_A_LABEL] if _is_a_noun(clause, position)]
    nouns = [noun for noun in nouns if clause.kind(noun + 1) != "name"]  # not "after a fall pulse of 90"
    if clause.text(number - 1) == "of" and not DIFFERENCES.isdisjoint(clause.texts(nouns)):
        return True
    word = number - 1
    while clause.text(word) in (*FILLERS, "of", "is", "was", ":", "=", "+", "-", "("):
        word -= 1
    if clause.kind(word) == "name":
        is_of_the_name = clause.text(word - 1) in ("in", "of") and clause.text(word - 2) in ("change", "loss", "gain")
        return is_of_the_name or clause.text(word - 1) in ("delta", "δ")
    return _is_a_noun(clause, word) and clause.kind(word - 1) == "name"


def _follows_a_verb(clause: Clause, number: int) -> bool:
    """As in "down 3 kg". With "to" or "at" between, the number is the new value."""
    verb = number - 1 - (clause.text(number - 1) in FILLERS)
    if clause.kind(verb) == "name" or clause.text(verb - 1).startswith("trend") or clause.text(verb - 1) == "follow":
        return False
    is_moving = clause.text(verb) in MOVES
    if not is_moving and clause.text(verb) not in MOVES_OR_GRADES:
        return False
    if clause.text(number + 1) == "from" and clause.kind(number + 2) == "number":
        # "Up 2.3 from 1.5" gives the new value, and "up 0.4 from 1.5" the change.
        return (clause.value(number).low or 0) < (clause.value(number + 2).low or 0) / 2
    return is_moving or clause.text(number + 1) in ("from", "since", "to", "over", "points")


def _is_called_a_change(clause: Clause, number: int) -> bool:
    """As in "a 2 g/dL drop", "10 kg of weight loss" and "30 mmHg lower than before"."""
    following = number + 1
    if clause.text(following) in DIFFERENCES:
        return True
    if not clause.value(number).unit:
        return False
    if clause.text(following) in COMPARISONS:
        return clause.text(following + 1) in ("than", ".", ",", "")
    following += clause.text(following) == "of"
    if clause.kind(following) == "name":
        return clause.kind(number - 1) != "name" and _is_a_noun(clause, following + 1)
    return _is_a_noun(clause, following) and clause.text(following + 1) != "of"
