"""The `embeddings` table: one row for each embedder and distinct text that the study reads."""

import polars as pl
import pyarrow as pa

from notemart.embedding.store import PART_SCHEMA, cached_vectors
from notemart.embedding.transformer import TransformerEncoder
from notemart.study.build import Build

SCHEMA = pl.Schema({**PART_SCHEMA, "embedder": pl.String(), "encoder_key": pl.String()})


def embed_documents(build: Build, documents: pl.DataFrame, task_models: pl.DataFrame) -> pa.Table:
    runs = task_models.filter(pl.col("skip_reason").is_null()).select("task", "model").rows()
    needed = build.study.vectors_read(set(runs) & set(build.study.runs()))
    wanted = pl.DataFrame(sorted(needed), dict.fromkeys(("embedder", "field", "purpose"), pl.String), orient="row")
    tables = [pl.DataFrame(schema=SCHEMA)]
    for (name,), texts in (
        wanted.join(documents, on=["field", "purpose"]).sort("embedder").group_by("embedder", maintain_order=True)
    ):
        encoder = TransformerEncoder(build.study.embedder(name))
        vectors = cached_vectors(texts, encoder, build.cache, name)
        tables.append(vectors.with_columns(embedder=pl.lit(name), encoder_key=pl.lit(encoder.key)))
    return pl.concat(tables).to_arrow()
