"""Reads reports with a trained network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.mentions import Mention
from notemart.extraction.reader.decoding import Calibration, mentions_in, peaks
from notemart.extraction.reader.numbers import ReportText
from notemart.text.language import NOT_ENGLISH

if TYPE_CHECKING:
    from notemart.extraction.reader.network import Network

CHARACTERS_AT_ONCE = 400_000  # every token has a score for every label, so few reports are held at a time


@dataclass(frozen=True)
class TrainedReader:
    network: "Network"
    calibration: Calibration
    lexicon: Lexicon  # for numerals and units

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
        by_text = {
            text: mentions_in(
                ReportText(text, self.lexicon), tokens, list(peaks(scores, self.network.labels)), self.calibration
            )
            for text, tokens, scores in zip(readable, reports, self.network.scores(reports), strict=True)
        }
        return [by_text.get(text, [Mention("", left_out=NOT_ENGLISH)]) for text in texts]
