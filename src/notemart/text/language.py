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
LEAST_PROBABILITY = 1 / 3  # it is low since close languages, such as Spanish and Galician, share theirs
NO_OTHER_LANGUAGE = ("en", "la", "zxx")  # English, medicine's Latin, and numbers or codes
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
    """Words of one or two letters do not count. They are abbreviations, or belong to many languages."""
    telling = [word for word in words if len(word) > 2 or not word.isascii()]
    english = [word for word in telling if word.isascii() and is_word(word)]
    return len("".join(english)) / len("".join(telling).encode()) if telling else 1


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
    return langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
