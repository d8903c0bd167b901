"""Trains a reader on the teacher's reports, and then on the user's own."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from sklearn.linear_model import LogisticRegression

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.reader.decoding import WORTH_LISTING, Calibration, peaks
from notemart.extraction.reader.examples import (
    LONGEST_EXAMPLE,
    Example,
    Values,
    labels_of,
    marked_example,
    valued_examples,
)
from notemart.extraction.reader.network import Network
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.reading import TrainedReader
from notemart.extraction.reader.settings import ReaderSettings
from notemart.extraction.teaching.composing import TaughtReport
from notemart.extraction.teaching.course import Course
from notemart.extraction.teaching.marked import Label
from notemart.finetuning.settings import Schedule
from notemart.finetuning.trainer import seeded, train
from notemart.pretrained.hub import ModelSource

HEAD_RATE = 8  # times the encoder's
ADAPTING_RATE = 0.4  # times the first training's
WRITTEN_PASSES = 4  # over the reports of a language model
CALIBRATING_REPORTS = 300
FEWEST_ERRORS = 20  # with fewer, among those reports' candidates, there is nothing to calibrate on
FEWEST_SHOWN, MOST_SHOWN = 160, 4000  # examples of the user's, over all passes
REHEARSED_SHARE = 0.5  # teacher's reports for each of those, so that what it knew is not forgotten

ValuedText = tuple[str, Values]


def taught(
    source: ModelSource,
    settings: ReaderSettings,
    course: Course,
    written: Sequence[ValuedText],
    seed: int,
    title: str,
) -> TrainedReader:
    """`written` are the reports of a teacher's language model."""
    lexicon, count = course.lexicon, settings.reports or course.usual_length
    with seeded(seed):
        network = Network(source, labels_of(lexicon.type.columns), settings.layer_share)
    examples = _marked(network, lexicon, course.reports(count, seed)) + WRITTEN_PASSES * _valued(
        network, lexicon, written
    )
    _train(network, examples, settings.rate, settings.batch, seed, title)
    held_out = _marked(network, lexicon, course.held_out_reports(min(count, CALIBRATING_REPORTS), seed))
    calibration = _calibration(network, held_out)
    if course.has_every_field:  # the templates alone teach too few wordings for its silence to mean much
        calibration = calibration._replace(least_doubt=WORTH_LISTING)
    return TrainedReader(network, calibration, course.context.rules)


def adapt(
    reader: TrainedReader, settings: ReaderSettings, course: Course, own: Sequence[ValuedText], seed: int, title: str
) -> None:
    """Goes on training the reader, with the user's reports."""
    examples = _valued(reader.network, reader.lexicon, Random(seed).sample(own, min(len(own), MOST_SHOWN)))
    if not examples:
        return
    shown = list(islice(cycle(examples), min(max(FEWEST_SHOWN, settings.passes * len(examples)), MOST_SHOWN)))
    rehearsed = _marked(reader.network, reader.lexicon, course.reports(int(REHEARSED_SHARE * len(shown)), seed + 1))
    _train(reader.network, shown + rehearsed, ADAPTING_RATE * settings.rate, settings.batch, seed, title)


def _train(network: Network, examples: list[Example], rate: float, batch: int, seed: int, title: str) -> None:
    def rate_of(parameter: str) -> float | None:
        return HEAD_RATE * rate if parameter.startswith("head.") else None

    schedule = Schedule(epochs=1, rate=rate, batch=batch)
    train(network, network.loss, examples, [], schedule, seed=seed, title=title, rate_of=rate_of)


def _marked(network: Network, lexicon: Lexicon, reports: Sequence[TaughtReport]) -> list[Example]:
    all_tokens = network.tokenised([report.marked.text for report in reports], lexicon)
    pairs = zip(reports, all_tokens, strict=True)
    return [marked_example(report, tokens, network.labels) for report, tokens in pairs if len(tokens)]


def _valued(network: Network, lexicon: Lexicon, reports: Sequence[ValuedText]) -> list[Example]:
    examples: list[Example] = []
    for (text, values), tokens in zip(reports, network.tokenised([text for text, _ in reports], lexicon), strict=True):
        likeliest: dict[Label, int] = {}
        if len(tokens) > LONGEST_EXAMPLE:
            likeliest = dict(zip(network.labels, network.scores([tokens])[0].argmax(axis=0).tolist(), strict=True))
        examples += valued_examples(ReportText(text, lexicon), tokens, values, likeliest)
    return examples


def _calibration(network: Network, examples: Sequence[Example]) -> Calibration:
    scores, outcomes = [], []
    for example, its_scores in zip(examples, network.scores([example.tokens for example in examples]), strict=True):
        for peak in peaks(its_scores, network.labels):
            if (is_right := example.judge(peak.label, peak.token)) is not None:
                scores.append([peak.score])
                outcomes.append(is_right)
    if min(sum(outcomes), len(outcomes) - sum(outcomes)) < FEWEST_ERRORS:
        return Calibration()
    fit = LogisticRegression().fit(scores, outcomes)
    return Calibration(float(fit.coef_[0, 0]), float(fit.intercept_[0]))
