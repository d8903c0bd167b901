"""Whether a note is in English, which is all that the shipped cues and grammar can read.

A language identifier alone takes lists of diagnoses, drugs and abbreviations for Latin, Welsh or Danish. So it is asked
only about a note with many words that the English word list lacks, and that also spares nearly every note its cost.
"""

import re
from functools import cache
from typing import Any

from notemart.core.runtime import heavy_import
from notemart.text.words import is_word

NOT_ENGLISH = "not in English"
SHORTEST_JUDGED = 20  # bytes of letters: about five words of Spanish, or seven Chinese characters
SURELY_ENGLISH = 2 / 3  # the share of a note's words that are English, by their length
LEAST_PROBABILITY = 1 / 3
NO_OTHER_LANGUAGE = ("en", "la", "zxx")  # English, medicine's Latin, and numbers or codes
# Such as Galician and Cantonese. They would split a note's probability with Spanish or Chinese, which stand for them.
CLOSE_RELATIVES = ("an", "ext", "gl", "lb", "lij", "oc", "vec", "wa", "wuu", "yue")
SAMPLES, SAMPLE_LENGTH = 4, 120

_WORD = re.compile(r"[^\W\d_]+")


def is_english(text: str) -> bool:
    """A plain text that is too short to judge is taken as English."""
    sample = _sample(text.strip())
    words = _WORD.findall(sample)
    if len("".join(words).encode()) < SHORTEST_JUDGED or (english_share := _english_share(words)) >= SURELY_ENGLISH:
        return True
    language, probability = _identifier().classify(sample.lower())
    # The more of its words could be English, the surer the identifier has to be.
    return language in NO_OTHER_LANGUAGE or probability < max(LEAST_PROBABILITY, english_share)


def _english_share(words: list[str]) -> float:
    """Words of one or two letters could be in any language, and unknown ones with a capital could be names."""
    english = other = 0
    for position, word in enumerate(words):
        if len(word) <= 2 and word.isascii():
            continue
        if word.isascii() and is_word(word):
            english += len(word)
        elif position == 0 or not word.istitle():
            other += len(word.encode())
    return english / (english + other) if other else 1


def _sample(text: str) -> str:
    """Pieces from the middle of each quarter, so that neither a letterhead nor a quotation decides."""
    if len(text) <= SAMPLES * SAMPLE_LENGTH:
        return text
    step = len(text) // SAMPLES
    starts = [index * step + (step - SAMPLE_LENGTH) // 2 for index in range(SAMPLES)]
    return " ".join(text[start : start + SAMPLE_LENGTH] for start in starts)


@cache
def _identifier() -> Any:
    langid = heavy_import("py3langid.langid")
    identifier = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
    identifier.set_languages([language for language in identifier.labels if language not in CLOSE_RELATIVES])
    return identifier
