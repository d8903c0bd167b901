"""A frozen model scores a case again only if something that it reads of the case has changed."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import numpy as np
import polars as pl

from notemart.core.cache import Cache, fingerprint, source_fingerprint
from notemart.core.errors import counted
from notemart.core.progress import progress, say
from notemart.core.runtime import on_all_cores, versions
from notemart.core.text_store import TextStore
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import Feature
from notemart.prediction.parts import parts_of
from notemart.prediction.predictors import ROWS_AT_ONCE, Predictor
from notemart.pretrained.hub import file_hash

SCORES = pl.Schema({"text_hash": pl.String(), "scores": pl.List(pl.Float64)})
SCORING_PACKAGES = ("core", "text", "prediction", "finetuning", "pretrained")


def remembered_scores(
    predictor: Predictor, folder: Path, cases: Cases, rows: np.ndarray, cache: Cache, masked_names: list[str]
) -> np.ndarray:
    """As `predictor.scores`. `folder` is the frozen model's."""
    files = [file_hash(path) for path in sorted(folder.rglob("*")) if path.is_file()]
    key = fingerprint(files, masked_names, source_fingerprint(*SCORING_PACKAGES), versions())
    wanted = pl.DataFrame({"text_hash": _hashes_of_content(predictor, cases, rows), "row": rows})
    new_count = 0

    def score(missing: pl.DataFrame) -> Iterator[pl.DataFrame]:
        nonlocal new_count
        new_count = missing.height
        batches = list(missing.sort("row").iter_slices(ROWS_AT_ONCE))
        apply = map if cases.tuned else on_all_cores  # a tuned model takes every core by itself
        with progress(f"Scoring with {folder.name}", new_count, "cases") as bar:
            for scores in apply(scored, batches):
                yield scores
                bar.update(scores.height)

    def scored(batch: pl.DataFrame) -> pl.DataFrame:
        scores = predictor.scores(cases, batch["row"].to_numpy())
        return batch.select("text_hash", scores=pl.Series(scores.astype(float))).cast(SCORES)

    stored = TextStore(cache, "frozen_scores", key, SCORES).results(wanted, score)
    say(f"Scored {counted(new_count, 'new or changed case')} with {folder.name}, of {len(rows):,}.")
    scores = wanted.join(stored, on="text_hash", maintain_order="left")["scores"]
    return scores.explode().to_numpy().reshape(len(rows), -1)


def _hashes_of_content(predictor: Predictor, cases: Cases, rows: np.ndarray) -> list[str]:
    readers = [
        part
        for part in parts_of(predictor)
        if isinstance(part, Feature) or (isinstance(part, Predictor) and len(list(parts_of(part))) == 1)
    ]
    contents = [np.ascontiguousarray(reader.content_by_row(cases, rows)).view(np.uint8) for reader in readers]
    return [sha256(row).hexdigest() for row in np.hstack(contents)]
