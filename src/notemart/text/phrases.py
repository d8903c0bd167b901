"""Finds plain phrases among the words of a sentence.

In a phrase, `<name>` stands for any entry of that list in words.yml, `(words)` may be left out, and `...` is up to six
words of one clause. Case, hyphens and full stops do not matter, and adverbs may stand between any two words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from notemart.core.errors import nearest
from notemart.core.project import shipped_yaml

Meaning = TypeVar("Meaning")

GAP = "..."
LONGEST_GAP = 6
ENDS_A_GAP = frozenset({"<verb>", "<auxiliary>", "<subject>", "<clause_end>", "<adjunct>"})

_TOKEN = re.compile(
    r"\d+(?:[.,:/]\d+)+|\b[a-z]/[a-z]\b|\bw/|(?:[a-z]\.){2,}"  # 1.5, s/p, w/, e.g.
    r"|\w+n['’´`]t\b|['’]s\b|[^\W_]+"
    r"|\[[ x✓]?\]|\([ x+−-]?\)|(?<!\w)[+-]ve\b|\.{2,}|_{3,}"  # the marks of forms
    r"|(?<!\w)[-–]|[-–](?!\w)|[^\w\s.\"'’“”*–‐‑-]|\t"  # a hyphen between letters is a space
)
_PHRASE_PART = re.compile(r"\([^()]{2,}\)|\S+")
_LEFT_OUT = str.maketrans("", "", "'’´`._ ")
_NOT_IN_A_PHRASE = re.compile(r"[,|*]")
_WORD_LIST = re.compile(r"<\w+>")


class Words:
    """The words and marks of a sentence in lower case, each with its span and its labels."""

    def __init__(self, folded_text: str) -> None:
        tokens = list(_TOKEN.finditer(folded_text))
        self.text = folded_text
        self.spans = [token.span() for token in tokens]
        self.labels = [labels_of(token[0]) for token in tokens]

    def __len__(self) -> int:
        return len(self.spans)

    def is_hyphenated(self, position: int) -> bool:
        """Whether a word is the first part of a compound, as "below" is in "below-knee"."""
        end = self.spans[position][1]
        return self.text[end : end + 1] == "-" and self.text[end + 1 : end + 2].isalpha()

    @cached_property
    def starts(self) -> list[int]:
        return [start for start, _ in self.spans]

    @cached_property
    def ends(self) -> list[int]:
        return [end for _, end in self.spans]


class Match(NamedTuple, Generic[Meaning]):
    first: int  # the position of its first word
    after: int  # the position after its last
    meaning: Meaning


@dataclass
class _Node(Generic[Meaning]):
    following: dict[str, "_Node[Meaning]"] = field(default_factory=dict)
    meanings: list[Meaning] = field(default_factory=list)


class PhraseFinder(Generic[Meaning]):
    """A tree of phrases, so that one pass over a sentence finds them all."""

    def __init__(self) -> None:
        self._root = _Node[Meaning]()
        self._openings = lru_cache(100_000)(self._opened_by)

    def add(self, phrase: str, meaning: Meaning) -> None:
        for spelling in spellings(phrase):
            node = self._root
            for label in spelling:
                node = node.following.setdefault(label, _Node())
            if not any(other is meaning for other in node.meanings):
                node.meanings.append(meaning)

    def matches(self, words: Words) -> list[Match[Meaning]]:
        """Every match, in the order of their first words. They may overlap."""
        found: list[Match[Meaning]] = []
        for first, labels in enumerate(words.labels):
            for node in self._openings(labels):
                found += [Match(first, first + 1, meaning) for meaning in node.meanings]
                _extend(node, words.labels, first, first + 1, found)
        return found

    def _opened_by(self, labels: frozenset[str]) -> list[_Node[Meaning]]:
        return [self._root.following[label] for label in sorted(labels) if label in self._root.following]


def _extend(node: _Node, labels: list[frozenset[str]], first: int, position: int, found: list[Match]) -> None:
    """Adds the matches that go on from a node with the word at this position."""
    if position == len(labels) or not node.following:
        return
    for label in sorted(node.following.keys() & labels[position]):
        child = node.following[label]
        found += [Match(first, position + 1, meaning) for meaning in child.meanings]
        _extend(child, labels, first, position + 1, found)
    if "<adverb>" in labels[position]:
        _extend(node, labels, first, position + 1, found)
    elif after_gap := node.following.get(GAP):
        for resumed_at in range(position, min(position + LONGEST_GAP + 1, len(labels))):
            if "and" not in labels[resumed_at - 1]:  # what follows it may have another subject
                _extend(after_gap, labels, first, resumed_at, found)
            if labels[resumed_at] & ENDS_A_GAP:
                break


def spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    """Each row of labels that a phrase stands for."""
    if _NOT_IN_A_PHRASE.search(phrase) or phrase.count("(") != phrase.count(")"):
        raise ValueError(
            f"'{phrase}' is not one phrase. List several in [square brackets], write each word out without * or |, "
            "and close each bracket."
        )
    choices = [_choices(part) for part in _PHRASE_PART.findall(phrase.lower())]
    for parts in product(*choices):
        spelling = tuple(label for part in parts for label in part)
        if not spelling or GAP in (spelling[0], spelling[-1]):
            raise ValueError(f"'{phrase}' must start and end with a word that cannot be left out.")
        yield spelling


def _choices(part: str) -> list[tuple[str, ...]]:
    if part == GAP:
        return [(GAP,)]
    if _WORD_LIST.fullmatch(part):
        lists = _word_lists()
        if part not in lists.longer_entries:
            raise ValueError(f"there is no word list {part}. {nearest(part, lists.longer_entries)}")
        return [(part,), *lists.longer_entries[part]]
    if len(part) > 3 and part.startswith("(") and part.endswith(")"):
        return [(), *spellings(part[1:-1])]
    return [_plain_words(part)]


def _plain_words(text: str) -> tuple[str, ...]:
    return tuple(map(_plain, _TOKEN.findall(text)))


def _plain(word: str) -> str:
    """Without the apostrophes and dots that writers put in or leave out. Any row of dots is an ellipsis."""
    return word.translate(_LEFT_OUT) or "…"


@lru_cache(100_000)
def labels_of(word: str) -> frozenset[str]:
    """The word itself, and the name of each list that holds it."""
    lists = _word_lists()
    word = _plain(word)
    endings = [f"*{word[start:]}" for start in range(max(1, len(word) - lists.longest_ending), len(word))]
    keys = [word, *endings]
    excepted_from = {name for key in keys for name in lists.names_by_word.get(f"!{key}", ())}
    names = [name for key in keys for name in lists.names_by_word.get(key, ()) if name not in excepted_from]
    if word.removeprefix("x")[:1].isdigit():  # also "x3", for three times
        names.append("<number>")
    if re.fullmatch(r"(?:19|20)\d\d|(?:\d\d?/){1,2}(?:19|20)\d\d", word):
        names.append("<year>")
    return frozenset([word, *names])


class _WordLists(NamedTuple):
    names_by_word: dict[str, list[str]]  # an ending (*itis) and an exception (!family) count as words
    longer_entries: dict[str, list[tuple[str, ...]]]  # each list's entries of several words
    longest_ending: int


@cache
def _word_lists() -> _WordLists:
    names_by_word = defaultdict(list)
    longer_entries: dict[str, list[tuple[str, ...]]] = {"<number>": [], "<year>": []}
    written = {f"<{name}>": entries for name, entries in shipped_yaml("text/cue_lists/words.yml").items()}
    for name, entries in written.items():
        longer_entries[name] = []
        for entry in [word for listed in entries for word in written.get(listed, [listed])]:
            words = (entry,) if entry.startswith(("*", "!")) else _plain_words(entry)
            if len(words) == 1:
                names_by_word[words[0]].append(name)
            else:
                longer_entries[name].append(words)
    longest_ending = max(len(word) for word in names_by_word if "*" in word)
    return _WordLists(dict(names_by_word), longer_entries, longest_ending)
