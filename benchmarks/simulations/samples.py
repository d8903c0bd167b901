"""The coverage of the intervals from a validation sample of 200 charts, drawn from synthetic populations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from benchmarks.simulations import Rate
from benchmarks.simulations._reviews import FIGURES, covers, flagged_task, reviewed
from notemart.review.drawing import drawn_cases, plan_draw
from notemart.review.strata import LATER_DRAW
from notemart.review.word_matrix import WordMatrix

CASES, SIZE = 4000, 200
DRAWS_FROM_A_POPULATION = 10
DATA_SETS_FOR_A_DRAW = 10  # a draw costs as much as that many data sets of the other modules
FEWEST_DRAWS_FOR_ALL_DESIGNS = 50


@dataclass(frozen=True)
class Design:
    prevalence: float = 0.05
    ppv: float = 0.5
    sensitivity: float = 0.5
    telling_misses: float = 0.8  # the share of the misses whose notes speak of the disease
    has_notes: bool = True
    cases_each: float = 1  # on average
    read: float = 1.0
    unsure: float = 0.0
    is_another_model: bool = False
    has_three_classes: bool = False
    parts: int = 1  # into which each stratum falls, as when sources disagree and new cases come between draws


DESIGNS = {
    "poor codes, 5% prevalence": Design(),
    "4 cases a patient": Design(cases_each=4),
    "good codes, 1% prevalence": Design(prevalence=0.01, ppv=0.9, sensitivity=0.9),
    "no miss looks like a case": Design(telling_misses=0),
    "no notes": Design(has_notes=False),
    "45% prevalence": Design(prevalence=0.45, ppv=0.85, sensitivity=0.8),
    "half read": Design(read=0.5),
    "a tenth of the cases unsure": Design(unsure=0.1),
    "a model that did not make the strata": Design(is_another_model=True),
    "three classes": Design(has_three_classes=True),
    "16 strata, PPV 1": Design(ppv=1, parts=4),
    "16 strata, PPV 0.98, 2 cases a patient": Design(ppv=0.98, sensitivity=0.95, cases_each=2, parts=4),
    "32 strata, PPV 0.95": Design(ppv=0.95, sensitivity=0.9, parts=8),
    "32 strata, PPV 0.05": Design(prevalence=0.01, ppv=0.05, parts=8),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    random, draws = np.random.default_rng(seed), data_sets // DATA_SETS_FOR_A_DRAW
    names = list(DESIGNS) if draws >= FEWEST_DRAWS_FOR_ALL_DESIGNS else list(DESIGNS)[:2]
    for name in names:
        populations = range(max(1, draws // DRAWS_FROM_A_POPULATION))
        figures = pl.concat(found for _ in populations for found in reviews(DESIGNS[name], random)).drop_nulls("value")
        for figure in FIGURES:
            hits = figures.filter(metric=figure).select(covers()).to_series()
            yield Rate(f"{figure} from a sample", name, "coverage", int(hits.sum()), len(hits))


def reviews(design: Design, random: np.random.Generator) -> Iterator[pl.DataFrame]:
    cases = population(design, random)
    task = flagged_task(cases, "codes")
    if design.has_three_classes:
        task = replace(task, kind="multiclass", predictions=cases.select("case_id", "predicted", model=pl.lit("a")))
    frame = plan_draw(task, lambda _: WordMatrix.of_texts(cases["text"]), [], SIZE, 0, is_new=False).frame
    if design.parts > 1:
        part = pl.col("unit") % design.parts
        frame = frame.with_columns(stratum=pl.format(f"{{}}{LATER_DRAW}{{}}", "stratum", part))
    for seed in random.integers(2**32, size=DRAWS_FROM_A_POPULATION).tolist():
        drawn = drawn_cases(frame, SIZE, seed)
        read = drawn.head(int(design.read * len(drawn))).to_frame().join(cases, on="case_id")
        yield reviewed(frame, cases, read.select("case_id", "label"), seed)


def population(design: Design, random: np.random.Generator) -> pl.DataFrame:
    """Cases in the order of their ids. A patient's cases share their truth, and mostly their flags."""
    patient = np.arange(CASES).repeat(random.geometric(1 / design.cases_each, CASES))[:CASES]
    is_event = (random.random(CASES) < design.prevalence)[patient]
    false_alarms = design.prevalence * design.sensitivity * (1 / design.ppv - 1) / (1 - design.prevalence)
    luck = np.where(random.random(CASES) < 0.7, random.random(CASES)[patient], random.random(CASES))
    is_flagged = luck < np.where(is_event, design.sensitivity, false_alarms)
    speaks = random.random(CASES) < np.select([is_flagged, is_event], [0.8, design.telling_misses], 0.03)
    words = random.integers(300, size=(CASES, 8))
    words[speaks, :3] = 300 + random.integers(8, size=(speaks.sum(), 3))
    is_predicted = random.random(CASES) < np.where(is_event, 0.7, 0.01) if design.is_another_model else is_flagged
    truth, predicted = is_event.astype(int), is_predicted.astype(int)
    if design.has_three_classes:
        is_third = random.random(CASES) < 0.2
        truth[~is_event & is_third] = 2
        predicted[~is_predicted & (is_third ^ (random.random(CASES) < 0.05))] = 2
    cases = pl.DataFrame(
        {
            "case_id": [f"{number:05}" for number in range(CASES)],
            "patient_id": patient.astype(str),
            "is_flagged": is_flagged,
            "truth": truth.astype(str),
            "predicted": predicted.astype(str),
            "is_unsure": is_event & (random.random(CASES) < design.unsure),
            "text": [" ".join(f"w{word}" for word in row) if design.has_notes else "" for row in words.tolist()],
        }
    )
    return cases.with_columns(label=pl.when(~pl.col("is_unsure")).then("truth"))
