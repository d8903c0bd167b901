"""Cached vectors: a store for each encoder, keyed by the hash of the exact text."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from notemart.core.cache import Cache
from notemart.core.errors import NotemartError, counted
from notemart.core.progress import progress, say
from notemart.core.text_store import TextStore
from notemart.encoders.encoder import Encoder

PART_SCHEMA = pl.Schema({"text_hash": pl.String(), "windows": pl.Int32(), "vector": pl.List(pl.Float32)})


def cached_vectors(texts: pl.DataFrame, encoder: Encoder, cache: Cache, title: str) -> pl.DataFrame:
    """A vector for each distinct `text_hash` and `text`. Only those that the cache lacks are encoded."""
    encoded_count = 0

    def encode(missing: pl.DataFrame) -> Iterator[pl.DataFrame]:
        nonlocal encoded_count
        encoded_count = missing.height
        with progress(f"Embedding with {title}", missing.height, "texts") as bar:
            for batch in encoder.encode(missing["text"].to_list()):
                if not np.isfinite(batch.vectors).all():
                    raise NotemartError(f"The embedder '{title}' returned a vector that is not finite.")
                columns = [missing["text_hash"].gather(batch.positions), batch.windows, pl.Series(batch.vectors)]
                yield pl.DataFrame(dict(zip(PART_SCHEMA, columns, strict=True))).cast(PART_SCHEMA)
                bar.update(len(batch.positions))

    vectors = _store(encoder, cache).results(texts, encode)
    cached_count = vectors.height - encoded_count
    say(f"Embedded {counted(encoded_count, 'text')} with {title}; {cached_count:,} came from the cache.")
    return vectors


def uncached(texts: pl.DataFrame, encoder: Encoder, cache: Cache) -> pl.DataFrame:
    return _store(encoder, cache).missing(texts)


def has_vectors(cache: Cache, encoder_key: str) -> bool:
    return (cache.root / "vectors" / encoder_key).is_dir()


def _store(encoder: Encoder, cache: Cache) -> TextStore:
    return TextStore(cache, "vectors", encoder.key, PART_SCHEMA)
