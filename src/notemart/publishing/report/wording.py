"""Which words from notes the report may show: those of the word list, and those of the study itself."""

import re
from collections.abc import Iterable

from notemart.text.words import bare, is_plain_word

TOKEN = re.compile(r"[\w\u0300-\u036f]+(?:['’]\w+)*|,")
GAP = "…"
TITLE_TERMS = 3
ICD_CODE = re.compile(r"icd(9|10)\w+:[A-Z\d]{3,7}", re.IGNORECASE)
LONGEST_INITIALS = 2


class WordFilter:
    def __init__(self, vocabulary: Iterable[str], private_names: Iterable[str]) -> None:
        self.study_words = _words_in(vocabulary)
        self.private_words = _words_in(private_names)

    def allows(self, word: str) -> bool:
        word = re.sub("['’]s$", "", word)
        if bare(word) in self.private_words:
            return False
        return is_plain_word(word) or bare(word) in self.study_words

    def terms(self, top_terms: str | None) -> list[str]:
        """Those of a cluster's terms that may be shown."""
        return [term for term in (top_terms or "").split(", ") if self.allows(term)]

    def allows_phrase(self, phrase: str) -> bool:
        """Whether a model's term may be shown. It is some words, or an ICD code."""
        return bool(ICD_CODE.fullmatch(phrase)) or all(map(self.allows, phrase.split()))

    def category(self, value: str, has_patient_ids: bool) -> str:
        """A value that 11 cases share. Without patient ids they may all be one patient's, and it their name."""

        def shown(found: re.Match[str]) -> str:
            word = found[0]
            is_safe = has_patient_ids or len(word) <= LONGEST_INITIALS or self.allows(word)
            return word if is_safe and bare(word) not in self.private_words else GAP

        return re.sub(r"[^\W_]+", shown, value)

    def title(self, label: str, top_terms: str | None) -> str:
        """A cluster's label with a gap for what may not be shown, or else its first terms. It may be empty."""
        tokens = [token if token == "," or self.allows(token) else GAP for token in TOKEN.findall(label)]
        words = [token for token in tokens if token != ","]
        is_list_of_terms = set(label.lower().split(", ")) <= set((top_terms or "").split(", "))
        has_many_gaps = 3 * words.count(GAP) > len(words)
        if GAP in words and (is_list_of_terms or has_many_gaps):
            title = ", ".join(self.terms(top_terms)[:TITLE_TERMS])
        else:
            title = re.sub(f"{GAP}( {GAP})+", GAP, " ".join(tokens).replace(" ,", ","))
        return title[:1].upper() + title[1:]


def _words_in(texts: Iterable[str]) -> set[str]:
    return {bare(word) for text in texts for word in re.findall(r"[^\W\d_]{2,}", text)}
