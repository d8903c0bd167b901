"""Reads reports with a trained network."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.mentions import Mention
from notemart.extraction.reader.decoding import Calibration, mentions_in, peaks
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.rules import Rules
from notemart.text.language import NOT_ENGLISH

if TYPE_CHECKING:
    from notemart.extraction.reader.network import Network

CHARACTERS_AT_ONCE = 400_000  # every token has a score for every label, so few reports are held at a time
ODDS_WITHOUT_A_KEYWORD = 1 / 20  # so it must be 95% sure


@dataclass(frozen=True)
class TrainedReader:
    network: "Network"
    calibration: Calibration
    rules: Rules  # for numerals, units and words for sides, and for which of a test's results came last

    @property
    def lexicon(self) -> Lexicon:
        return self.rules.lexicon

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        found: list[list[Mention]] = []
        waiting: list[str] = []
        size = 0
        for text in texts:
            waiting.append(text)
            size += len(text)
            if size >= CHARACTERS_AT_ONCE:
                found += self._read(waiting)
                waiting, size = [], 0
        return found + self._read(waiting)

    def _read(self, texts: Sequence[str]) -> list[list[Mention]]:
        readable = [text for text in texts if self.lexicon.type.is_in_its_language(text)]
        reports = self.network.tokenised(readable, self.lexicon)
        by_text = {}
        for text, tokens, scores in zip(readable, reports, self.network.scores(reports), strict=True):
            found = list(peaks(scores, self.network.labels))
            mentions = mentions_in(ReportText(text, self.lexicon), tokens, found, self._calibration_for(text))
            by_text[text] = self._in_time(mentions, text)
        return [by_text.get(text, [Mention("", left_out=NOT_ENGLISH)]) for text in texts]

    def _calibration_for(self, text: str) -> Calibration:
        """It was calibrated on reports of its type. A text without any of the type's keywords is seldom one."""
        if not self.lexicon.type.keywords or self.lexicon.has_keyword(text.lower()):
            return self.calibration
        return self.calibration._replace(intercept=self.calibration.intercept + math.log(ODDS_WITHOUT_A_KEYWORD))

    def _in_time(self, mentions: list[Mention], text: str) -> list[Mention]:
        """In "2.3, up from 1.0" the later value is written first. The grammar knows that, where it reads the number."""
        fields = self.lexicon.type.columns
        repeated = [
            mention.field for mention in mentions if fields[mention.field].keeps_every_value and not mention.left_out
        ]
        if len(repeated) == len(set(repeated)):
            return mentions
        by_rules = {
            mention.span_end: mention for mention in self.rules.mentions(text) if mention.value_number is not None
        }
        return [
            mention._replace(place=timed.place, stage=timed.stage)
            if (timed := by_rules.get(mention.span_end))
            else mention
            for mention in mentions
        ]
