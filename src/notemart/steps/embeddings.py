"""The `embeddings` table: one row for each embedder and distinct text that the study reads."""

from collections.abc import Iterator
from functools import partial

import polars as pl
import pyarrow as pa

from notemart.core.text_store import text_hashes
from notemart.encoders.encoder import Encoder, Resources, open_encoder
from notemart.encoders.store import PART_SCHEMA, cached_vectors, has_vectors, uncached
from notemart.services.client import OUTGOING, most_tokens
from notemart.steps.build import Build

SCHEMA = pl.Schema({**PART_SCHEMA, "embedder": pl.String(), "encoder_key": pl.String(), "extra_windows": pl.Int32()})
NEEDS = pl.Schema({"embedder": pl.String(), "field": pl.String(), "timeframe": pl.String()})


def encoder_for(build: Build, name: str) -> Encoder:
    resources = Resources(build.data, build.client, build.scheduler, partial(has_vectors, build.cache))
    return open_encoder(build.plan.embedder(name), resources)


def embed_documents(build: Build, documents: pl.DataFrame, skipped: pl.DataFrame) -> pa.Table:
    tables = [pl.DataFrame(schema=SCHEMA)]
    for name, texts in _texts_to_embed(build, documents, skipped):
        encoder = encoder_for(build, name)
        prepared = encoder.prepared(texts)
        embedded = prepared.join(cached_vectors(prepared, encoder, build.cache, name), on="text_hash")
        extra_windows = [encoder.extra_windows(*row) for row in embedded.select("text", "windows").iter_rows()]
        table = embedded.with_columns(
            text_hash="document_hash",
            embedder=pl.lit(name),
            encoder_key=pl.lit(encoder.fit_key),
            extra_windows=pl.Series(extra_windows, dtype=pl.Int32),
        )
        tables.append(table.select(SCHEMA.names()))
    return pl.concat(tables).to_arrow()


def outgoing_texts(build: Build, documents: pl.DataFrame, skipped: pl.DataFrame) -> pa.Table:
    """Exactly what `embed_documents` would send to services now."""
    rows = []
    for name, texts in _texts_to_embed(build, documents, skipped):
        service = build.plan.embedder(name).service
        if not service:
            continue
        encoder = encoder_for(build, name)
        for text in uncached(encoder.prepared(texts), encoder, build.cache)["text"]:
            rows += [(service, name, sent, most_tokens(sent)) for sent in encoder.outgoing(text)]
    return pl.DataFrame(rows, OUTGOING, orient="row").to_arrow()


def _texts_to_embed(build: Build, documents: pl.DataFrame, skipped: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each embedder with its distinct texts. Vectors are cached by `text_hash`, and joined by `document_hash`."""
    skipped_parts = set(skipped.select("part", "name", "task").rows())
    read = sorted(build.plan.vectors_read(skipped_parts))
    needs = pl.DataFrame([(name, field, timeframe.name) for name, field, timeframe in read], NEEDS, orient="row")
    for name in needs["embedder"].unique(maintain_order=True):
        texts = documents.join(needs.filter(embedder=name), on=["field", "timeframe"], how="semi")
        texts = texts.filter(pl.col("text") != "")  # masking can leave nothing
        texts = texts.filter(pl.col("text_hash").is_first_distinct()).select("text", document_hash="text_hash")
        yield name, texts.with_columns(text_hashes(texts["text"]))
