"""Names of one letter, as in "T 98.6 P 72". Most single letters are something else: "T cell", "T4", "p53"."""

from notemart.extraction.lexicon import Item

COPULAS = ("is", "was", "of")
MARKS = (":", "=", "-", "+")
LONGEST_LINE_OF_ONE_VALUE = 4  # items


def without_stray_initials(items: list[Item]) -> list[Item]:
    """The items, with each initial that nothing bears out as a plain word."""
    if not any(map(_is_an_initial, items)):
        return items
    if len(items) > 2 and sum(bool(item.senses) for item in items) >= len(items) - 1:
        return items  # the header of a table
    measured = {item.text for position, item in enumerate(items) if _is_measured(items, position)}
    return [
        Item("word", item.start, item.end, item.text)
        if _is_an_initial(item) and not _is_a_name(items, position, is_among_others=len(measured) > 1)
        else item
        for position, item in enumerate(items)
    ]


def _is_an_initial(item: Item) -> bool:
    return item.end - item.start == 1 and bool(item.senses)


def _is_measured(items: list[Item], position: int) -> bool:
    """A name that is no field's must stand apart from its number: "CK20" is a stain."""
    item = items[position]
    number = _number_of(items, position) if item.kind == "name" else None
    return number is not None and (bool(item.senses) or number.start > item.end)


def _is_a_name(items: list[Item], position: int, is_among_others: bool) -> bool:
    initial, before = items[position], items[max(0, position - 2) : position]
    if len(before) == 2 and before[0].senses and before[1].text == "/":
        return True  # as in "Na/K"
    ends_a_word = bool(before) and before[-1].end == initial.start and before[-1].text.isalpha()
    if ends_a_word or not (number := _number_of(items, position)):
        return False
    is_borne_out = is_among_others or number.value.unit is not None
    if number.start == initial.end:
        return is_borne_out
    has_decimals = (number.value.low or 0) > 1 and number.value.low % 1 > 0  # unlike "T 12" and "p = 0.05"
    return is_borne_out or has_decimals or _is_a_whole_phrase(items, position) or items[position + 1].text in COPULAS


def _is_a_whole_phrase(items: list[Item], position: int) -> bool:
    """As in "Repeat K 4, stable", where no unknown word stands beside the initial and its number."""
    if position == 0 and len(items) <= LONGEST_LINE_OF_ONE_VALUE:
        return True
    starts_it = (
        position == 0 or items[position - 1].kind in ("link", "colon") or items[position - 1].text in ("for", "with")
    )
    return starts_it and all(item.kind not in ("word", "structure") for item in items[position + 1 : position + 3])


def _number_of(items: list[Item], name: int) -> Item | None:
    for item in items[name + 1 : name + 3]:
        if item.kind == "number":
            is_a_code = item.start == items[name].end and _is_an_initial(items[name]) and item.value.low in range(10)
            return None if is_a_code else item
        if item.text not in (*MARKS, *COPULAS):
            break
    return None
