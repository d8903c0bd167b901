"""Scores cases with a frozen model. Nothing is fitted."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from notemart.core.errors import NotemartError
from notemart.encoders.encoder import Encoder
from notemart.finetuning.tuned import StoredModel
from notemart.frozen.manifest import PREDICTOR, Frozen
from notemart.frozen.overlap import training_overlap
from notemart.frozen.remembering import remembered_scores
from notemart.prediction import score_rows
from notemart.prediction.cases import Cases
from notemart.prediction.experiment import Experiment
from notemart.prediction.parts import parts_of
from notemart.prediction.storage import UnreadableModelError, load_model
from notemart.prediction.vectors.pretrained import Pretrained

SCHEMA = pl.Schema({**score_rows.SCHEMA, "was_in_training": pl.Boolean()})


def frozen_scores(
    name: str, frozen: Frozen, experiment: Experiment, encoder_for: Callable[[str], Encoder], are_new: bool
) -> pl.DataFrame:
    """A row for each case of its task and each class. `are_new` is the user's word that it saw none of them."""
    outcome, setup, folder = experiment.outcomes[frozen.task], experiment.setup, Path(frozen.folder)
    cases, rows = outcome.cases, np.flatnonzero(outcome.in_population)
    if not len(rows):
        return pl.DataFrame(schema=SCHEMA)
    try:
        predictor = load_model(folder / PREDICTOR)
    except UnreadableModelError as error:
        raise NotemartError(f"The frozen model in {folder} {error}.") from None
    for part in parts_of(predictor):
        if not isinstance(part, Pretrained):
            continue
        embedder = part.embedder
        part.embedder = frozen.renamed_embedders.get(embedder, embedder)
        if not has_its_encoder(part, cases, encoder_for):
            raise NotemartError(f"{name} was frozen with other weights or settings of the embedder '{embedder}'.")
    scrub = setup.scrubber() if frozen.scrubs else None
    for tuned in folder.glob("tuned/*"):
        cases.tuned[tuned.name] = StoredModel(tuned, setup.cache, tuned.name, scrub)
    threshold = np.inf if frozen.threshold is None else frozen.threshold
    found = remembered_scores(predictor, folder, cases, rows, setup.cache, sorted(scrub.names) if scrub else [])
    scores = score_rows.score_rows(outcome, rows, found, threshold, model=name, score_kind=frozen.score_kind, repeat=1)
    return scores.join(training_overlap(frozen, experiment.identities, are_new), on="case_id", how="left")


def has_its_encoder(part: Pretrained, cases: Cases, encoder_for: Callable[[str], Encoder]) -> bool:
    """Whether today's vectors are those that the model learnt from."""
    if part.encoder_key == cases.encoder_key(part.embedder):
        return True
    return part.encoder_key in encoder_for(part.embedder).earlier_keys
