"""The one error that users see, and the wording that its messages share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

ERROR_PREFIX = "Error: "  # on the console
MOST_CHOICES_LISTED = 8


class NotemartError(Exception):
    """A fault in the study or its data. The message never quotes a cell or a note."""


def nearest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the valid choice closest to a misspelt word, or all of a few if none is close."""
    choices = list(choices)
    if 1 < len(choices) <= MOST_CHOICES_LISTED and not get_close_matches(word, choices):
        quoted = [f"'{choice}'" for choice in sorted(choices)]
        return f"The valid choices are {listed(quoted)}."
    closest = get_close_matches(word, sorted(choices), n=1, cutoff=0)
    return f"The nearest valid choice is '{closest[0]}'." if closest else "None is defined."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
