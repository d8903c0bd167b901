"""The words of ordinary and clinical English.

Each line of words.txt is a word, followed by the endings that make other words of it. A word with a capital is also
a name. scripts/word_list.py builds the file, and words.LICENSE.txt credits its sources.
"""

import unicodedata
from functools import cache
from pathlib import Path

WORD_FILE = Path(__file__).with_name("words.txt")
FUNCTION_WORDS = frozenset(
    """
    a about after all also am an and any are as at be because been before being both but by can could did do does due
    during each either for from had has have having he her here him his how i if in into is it its may me might more
    most my no nor not of off on only or other our out over per she should since so some such than that the their them
    then there these they this those through to too under until up us very was we were what when where which while who
    will with within without would you your
    """.split()  # noqa: SIM905
)


def bare(word: str) -> str:
    """In lower case and without accents."""
    if not word.isascii():
        word = "".join(part for part in unicodedata.normalize("NFD", word) if not unicodedata.combining(part))
    return word.casefold()


def is_word(word: str) -> bool:
    """Whether it is a real word, as `kidneys` and `baker` are."""
    return is_plain_word(word) or bare(word).capitalize() in _entries()


def is_plain_word(word: str) -> bool:
    """Whether it is a real word that is not also a name, as `kidneys` is and `baker` is not."""
    return word.lower() in _entries()


@cache
def words_starting_with(letter: str) -> list[str]:
    """The real words with this first letter, in lower case."""
    return sorted(word.lower() for word in _entries() if word[0].lower() == letter)


@cache
def _entries() -> frozenset[str]:
    lines = (line.split() for line in WORD_FILE.read_text(encoding="ascii").splitlines())
    return frozenset(word + ending for word, *endings in lines for ending in ("", *endings))
