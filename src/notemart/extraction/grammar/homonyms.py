"""Two letters that stand for a finding can also be a degree, a state, a scan or another disease."""

from notemart.extraction.grammar.clause import Topic
from notemart.extraction.lexicon import Item, Lexicon

SIGNING_WORDS = {"by", "dr", "signed"}
LONGEST_SIGNATURE = 10  # items


def without_homonyms(items: list[Item], has_keyword: bool, topic: Topic, lexicon: Lexicon) -> list[Item]:
    """With an unknown word in place of each such abbreviation that is about something else."""
    if not lexicon.type.keywords:
        return items
    for position in reversed(range(1, len(items))):
        name = items[position]
        if name.kind != "name" or name.end - name.start != 2 or items[position - 1].start != name.start:
            continue
        before, after = [item for item in items[:position] if item.start < name.start], items[position + 1 :]
        if before and (before[-1].kind == "grade" or before[-1].text == "no"):
            continue
        is_alone = not has_keyword and not topic.heading and _is_about_nothing_known([*before, *after])
        if is_alone or _ends_a_signature(before) or _is_beside_another_subject(before, after, lexicon):
            items = [*before, Item("word", name.start, name.end, ""), *after]
    return items


def _is_about_nothing_known(rest: list[Item]) -> bool:
    if any(item.kind in ("structure", "name", "grade") or item.text in ("no", "not", "without") for item in rest):
        return False
    return any(item.kind == "word" and len(item.text) > 2 for item in rest)


def _ends_a_signature(before: list[Item]) -> bool:
    """As in "read by A. Jones, MD, MS"."""
    has_a_name = False
    for item in reversed(before[-LONGEST_SIGNATURE:]):
        if item.text in SIGNING_WORDS:
            return has_a_name
        if item.kind not in ("word", "link", "colon") and item.text != ",":
            break
        has_a_name = has_a_name or item.kind == "word"
    return False


def _is_beside_another_subject(before: list[Item], after: list[Item], lexicon: Lexicon) -> bool:
    """As in "brain MR" and "MR of the spine"."""
    following = [item for item in after[:4] if item.text not in ("of", "the", "left", "right")]
    return any(item.kind == "word" and lexicon.is_elsewhere(item.text) for item in [*before[-1:], *following[:1]])
