"""What models may read about the cases, as arrays in one fixed order."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import polars as pl

from notemart.core.settings import RulePurpose
from notemart.core.timeframes import Timeframe
from notemart.text.ngrams import stable_hashes

T = TypeVar("T")


@dataclass(frozen=True)
class Values:
    """A column held as its distinct values. The first is the empty text, for cases that have none."""

    distinct: pl.Series
    index: np.ndarray  # for each case
    digests: np.ndarray  # for each distinct value

    @classmethod
    def of(cls, cells: pl.Series) -> "Values":
        with_empty = pl.concat([pl.Series([""]), cells.fill_null("")])
        ranks = with_empty.rank("dense").to_numpy().astype(np.int64) - 1
        distinct, index = with_empty.gather(np.unique(ranks, return_index=True)[1]), ranks[1:]
        return cls(distinct, index, stable_hashes(distinct))

    def content(self, rows: np.ndarray) -> np.ndarray:
        return self.digests[self.index[rows]]


class Cases:
    """The cases, sorted by id, as the tasks of one purpose and moment of prediction may see them."""

    def __init__(self, purpose: RulePurpose, tables: Mapping[str, pl.DataFrame], predict_at: float = 0) -> None:
        self.purpose = purpose
        self.predict_at = predict_at  # hours after index_at
        self.timeframe = Timeframe(purpose, predict_at)
        self.frame = tables["cases"].select("case_id", "patient_id").sort("case_id")
        self.tables = tables
        self.tuned: dict[str, Any] = {}  # tuned models, by their keys
        self.is_invented = False
        self._memo: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_memo": {}, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Share work that depends on no fold between all of them."""
        if key not in self._memo:
            with self._lock:
                if key not in self._memo:
                    self._memo[key] = compute()
        return self._memo[key]

    def rewritten(self, rows: np.ndarray, field: str, texts: pl.DataFrame, vectors: list[pl.DataFrame]) -> "Cases":
        """A copy of each of these cases, with one of these texts in a field. `vectors` holds their embeddings."""
        copies = texts.with_columns(case_id=pl.int_range(pl.len()).cast(pl.String).str.zfill(9))
        originals = copies.select(copy="case_id", case_id=self.frame["case_id"].gather(rows))
        tables = {
            name: table.join(originals, on="case_id", maintain_order="left").drop("case_id").rename({"copy": "case_id"})
            for name, table in self.tables.items()
            if "case_id" in table.columns
        }
        tables["documents"] = tables["documents"].update(
            copies.with_columns(field=pl.lit(field)), on=["case_id", "field"]
        )
        if "embeddings" in self.tables:
            stored = self.tables["embeddings"].join(tables["documents"], on="text_hash", how="semi")
            tables["embeddings"] = pl.concat([stored, *vectors], how="diagonal").unique(["embedder", "text_hash"])
        tables["cases"] = copies.with_columns(patient_id="case_id")
        invented = Cases(self.purpose, tables, self.predict_at)
        invented.tuned, invented.is_invented = self.tuned, True
        return invented

    def is_labelled(self) -> np.ndarray:
        """Whether each case has a label to learn from, in any task."""

        def look_up() -> np.ndarray:
            labelled = self.tables["task_labels"].drop_nulls("corrected_label_number")["case_id"]
            return self.frame["case_id"].is_in(labelled.implode()).to_numpy()

        return self.once("is labelled", look_up)

    def patients(self) -> np.ndarray:
        """A number for each case's patient."""
        return self.once("patients", lambda: self.frame["patient_id"].rank("dense").to_numpy().astype(np.int64))

    def aligned(self, table: str, **where: str) -> pl.DataFrame:
        """A table's matching rows, one for each case."""
        return self.frame.select("case_id").join(
            self.tables[table].filter(**where), on="case_id", how="left", maintain_order="left"
        )

    def attribute(self, name: str) -> Values:
        return self.once(("attribute", name), lambda: Values.of(self.aligned("attributes", name=name)["value"]))

    def text(self, field: str) -> Values:
        return self.once(("text", field), lambda: Values.of(self._documents(field)["text"]))

    def embedded_text(self, embedder: str, field: str) -> Values:
        """A text that a server read in extra windows has another vector, so it is other content to a cached fit."""

        def look_up() -> Values:
            texts = self.text(field)
            stored = self.tables["embeddings"].filter(embedder=embedder).select("text_hash", "extra_windows")
            extra = self._documents(field).join(stored, on="text_hash", how="left", maintain_order="left")
            digests = texts.digests.copy()
            digests[texts.index] ^= extra["extra_windows"].fill_null(0).to_numpy().astype(digests.dtype)
            return Values(texts.distinct, texts.index, digests)

        return self.once(("embedded text", embedder, field), look_up)

    def codes(self, field: str) -> Values:
        """Each case's codes, one a line."""
        return self.once(("codes", field), lambda: Values.of(self._documents(field)["codes"].list.join("\n")))

    def meets(self, rule: str) -> np.ndarray:
        """1 for each case that meets a rule, NaN where the rule has no answer, and 0 for the rest."""

        def look_up() -> np.ndarray:
            matches = self.aligned("rule_matches", rule=rule, timeframe=self.timeframe.name)
            unanswered = self.aligned("unanswered", rule=rule, timeframe=self.timeframe.name)
            return np.where(unanswered["rule"].is_null(), matches["rule"].is_not_null().cast(pl.Float64), np.nan)

        return self.once(("rule", rule), look_up)

    def vectors(self, embedder: str, field: str) -> np.ndarray:
        """A vector for each of the field's distinct texts. That of the empty text is zero."""

        def look_up() -> np.ndarray:
            stored = self.tables["embeddings"].filter(embedder=embedder)
            numbers, first_rows = np.unique(self.text(field).index, return_index=True)
            texts = self._documents(field).select("text_hash")[first_rows[numbers > 0]]
            vectors = texts.join(stored, on="text_hash", how="left", maintain_order="left")["vector"]
            matrix = vectors.list.to_array(len(stored["vector"][0])).to_numpy()
            return np.vstack([np.zeros((1, matrix.shape[1]), np.float32), matrix])

        return self.once(("vectors", embedder, field), look_up)

    def encoder_key(self, embedder: str) -> str:
        return self.once(
            ("key", embedder), lambda: self.tables["embeddings"].filter(embedder=embedder)["encoder_key"][0]
        )

    def _documents(self, field: str) -> pl.DataFrame:
        return self.aligned("documents", field=field, timeframe=self.timeframe.name)


def patients_in(groups: np.ndarray, patients: np.ndarray, count: int) -> np.ndarray:
    """How many different patients each of `count` groups has."""
    return np.bincount(np.unique(np.stack([groups, patients]), axis=1)[0], minlength=count)
