"""The cues that assert something of a mention, such as "no evidence of". They are data, in cue_lists/."""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field, model_validator

from notemart.core.project import shipped_yaml
from notemart.core.settings import Many, Settings, fault
from notemart.text.phrases import Match, PhraseFinder, Words, spellings

Assertion = Literal[
    "negated", "uncertain", "planned", "hypothetical", "other_person", "historical", "resolved", "indication"
]
ASSERTIONS: tuple[Assertion, ...] = get_args(Assertion)
Scope = Literal["word", "phrase", "alternatives", "list", "until_verb", "clause", "sentence"]
Role = Literal[
    "before", "after", "headings", "in_note", "pseudo", "stop", "unless_before", "unless_after", "only_after", "remove"
]
ROLES: tuple[Role, ...] = get_args(Role)
ASSERTING_ROLES = ("before", "after", "headings")


def _is_a_phrase(phrase: str) -> str:
    try:
        list(spellings(phrase))
    except ValueError as error:
        raise fault(str(error)) from None
    return phrase


Phrase = Annotated[str, AfterValidator(_is_a_phrase)]


class CueList(Settings):
    """Phrases that bear on one assertion in the same way. docs/assertions.md explains each key."""

    before: Many[Phrase] = []
    after: Many[Phrase] = []
    headings: Many[Phrase] = []
    in_note: Many[Phrase] = []
    pseudo: Many[Phrase] = []
    stop: Many[Phrase] = []
    unless_before: Many[Phrase] = []
    unless_after: Many[Phrase] = []
    only_after: Many[Phrase] = []
    remove: Many[Phrase] = []

    scope: Scope = "list"
    starts_phrase: bool = False
    ends_phrase: bool = False
    of_conditions: bool | None = None  # true: only of diseases and findings; false: never of them
    example: Many[str] = []

    @model_validator(mode="before")
    @classmethod
    def _says_where(cls, given: Any) -> Any:
        if isinstance(given, str):
            raise fault("put a cue under `before` or `after`, by where it stands beside the mention.")
        return given

    @property
    def has_cues(self) -> bool:
        return bool(self.before or self.after or self.headings or self.in_note)


def _removes_only_cues(changes: dict[Assertion, list[CueList]]) -> dict[Assertion, list[CueList]]:
    for assertion, cue_lists in changes.items():
        for phrase in [phrase for cue_list in cue_lists for phrase in cue_list.remove]:
            if not shipped_cues().has(assertion, phrase):
                raise fault(f"'{phrase}' is not a cue of `{assertion}`, so it cannot be removed.", assertion)
    return changes


# Left out of a dump while empty, so that it changes no cache key of a study that has none.
CueChanges = Annotated[
    dict[Assertion, Many[CueList]],
    AfterValidator(_removes_only_cues),
    Field(exclude_if=lambda changes: not changes),
]


class Cue(NamedTuple):
    assertion: Assertion
    role: Role
    settings: CueList
    is_shipped: bool


class Cues:
    """The shipped cues, with a study's changes."""

    def __init__(self, changes: dict[Assertion, list[CueList]]) -> None:
        self._finder = PhraseFinder[Cue]()
        changed = [cue_list for cue_lists in changes.values() for cue_list in cue_lists]
        self._has_removals = any(cue_list.remove for cue_list in changed)
        self.reads_whole_notes = any(cue_list.in_note for cue_list in changed)
        for assertion in ASSERTIONS:
            for cue_list in shipped_lists(assertion):
                self._add(assertion, cue_list, is_shipped=True)
            for cue_list in changes.get(assertion, []):
                self._add(assertion, cue_list, is_shipped=False)

    def found_in(self, words: Words) -> list[Match[Cue]]:
        matches = self._finder.matches(words)
        if not self._has_removals:
            return matches
        removals = [match for match in matches if match.meaning.role == "remove"]
        return [match for match in matches if not any(_removes(removal, match) for removal in removals)]

    def has(self, assertion: Assertion, phrase: str) -> bool:
        """Whether a phrase is a cue, as a list has it or as a note does."""
        words = Words(phrase.lower())
        is_matched = any(
            (first, after, cue.assertion) == (0, len(words), assertion) for first, after, cue in self.found_in(words)
        )
        listed = [
            listed for cue_list in shipped_lists(assertion) for role in ROLES for listed in getattr(cue_list, role)
        ]
        return is_matched or phrase in listed

    def _add(self, assertion: Assertion, cue_list: CueList, is_shipped: bool) -> None:
        for role in ROLES:
            cue = Cue(assertion, role, cue_list, is_shipped)
            for phrase in getattr(cue_list, role):
                self._finder.add(phrase, cue)


def _removes(removal: Match[Cue], match: Match[Cue]) -> bool:
    """A removed phrase takes each shipped cue that shares a word with it, and any other phrase that equals it."""
    cue = match.meaning
    if cue.assertion != removal.meaning.assertion or not cue.is_shipped:
        return False
    if cue.role in ASSERTING_ROLES:
        return match.first < removal.after and removal.first < match.after
    return (match.first, match.after) == (removal.first, removal.after)


@cache
def shipped_lists(assertion: Assertion) -> list[CueList]:
    return [CueList.model_validate(written) for written in shipped_yaml(f"text/cue_lists/{assertion}.yml")]


@cache
def shipped_cues() -> Cues:
    return Cues({})


def cues_with(changes: dict[Assertion, list[CueList]]) -> Cues:
    return Cues(changes) if changes else shipped_cues()
