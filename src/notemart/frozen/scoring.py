"""Scores cases with frozen models. Nothing is fitted."""

from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

from notemart.cache import load_estimator
from notemart.errors import NotemartError
from notemart.finetuning.tuned import StoredModel
from notemart.frozen.freezing import PREDICTOR, patients_file
from notemart.prediction.cases import Outcome
from notemart.prediction.features.vectors import Pretrained
from notemart.prediction.predictors import parts_of
from notemart.prediction.rows import SCHEMA, score_rows
from notemart.prediction.scoring import Experiment
from notemart.prediction.trial import Predictor
from notemart.study.build import Build
from notemart.study.frozen import Frozen
from notemart.text.ngrams import stable_hashes
from notemart.text.scrubbing import site_scrubber


def frozen_scores(experiment: Experiment, skipped: pl.DataFrame) -> pa.Table:
    frames = [pl.DataFrame(schema={**SCHEMA, "was_in_training": pl.Boolean()})]
    for name, frozen in experiment.study.frozen.items():
        if skipped.filter(part="frozen model", name=name).height:
            continue
        outcome = experiment.outcomes[frozen.task]
        if not len(rows := np.flatnonzero(outcome.in_population)):
            continue
        scores = _loaded(name, frozen, experiment.build, outcome).scores(outcome.cases, rows)
        threshold = np.inf if frozen.threshold is None else frozen.threshold
        found = score_rows(outcome, rows, scores, threshold, model=name, score_kind=frozen.score_kind, repeat=1)
        seen = pl.Series([], dtype=pl.String)
        if (known := patients_file(Path(frozen.folder))).exists():
            patients = outcome.cases.frame
            seen = patients["case_id"].filter(np.isin(stable_hashes(patients["patient_id"]), np.load(known)))
        frames.append(found.with_columns(was_in_training=pl.col("case_id").is_in(seen.implode())))
    return pl.concat(frames).to_arrow()


def _loaded(name: str, frozen: Frozen, build: Build, outcome: Outcome) -> Predictor:
    folder, cases = Path(frozen.folder), outcome.cases
    if (predictor := load_estimator(folder / PREDICTOR)) is None:
        raise NotemartError(f"The frozen model in {folder} is damaged, or holds a type that is not trusted.")
    for part in parts_of(predictor):
        if isinstance(part, Pretrained) and part.encoder_key != cases.encoder_key(part.embedder):
            raise NotemartError(f"{name} was frozen with other weights or settings of the embedder '{part.embedder}'.")
    for tuned in folder.glob("tuned/*"):
        cases.tuned[tuned.name] = StoredModel(
            tuned, build.cache, tuned.name, site_scrubber(build) if frozen.scrubs else None
        )
    return predictor
