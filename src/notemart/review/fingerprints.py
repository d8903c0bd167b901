"""A name for each case that comes from its content, and so stays with it when row numbers move."""

import polars as pl
from duckdb import DuckDBPyRelation

FINGERPRINT_SCHEMA = {"case_id": pl.String, "fingerprint": pl.String}
BYTES_AT_ONCE = 10**8


def case_fingerprints(cases: DuckDBPyRelation, notes: DuckDBPyRelation, attributes: DuckDBPyRelation) -> pl.DataFrame:
    """A hash of each case's notes and patient. Cases that share one are told apart by their attributes and order.

    Stored verdicts hold these, so the way in which they are made must never change.
    """
    of_attributes = attributes.aggregate(
        "case_id, md5(list([name, value] order by name)::varchar) as attributes", "case_id"
    )
    # A patient id that was made from the case's id would move with it.
    of_patient = cases.select(
        "case_id, if(patient_id in (case_id, 'case:' || case_id), '', md5(patient_id)) as patient"
    )
    hashes = (
        of_patient.pl()
        .join(_hashes_of_notes(notes), on="case_id", how="left")
        .join(of_attributes.pl(), on="case_id", how="left")
        .fill_null("none")
    )
    digest = pl.col("notes") + pl.col("patient")
    hashes = hashes.with_columns(
        digest=pl.when(digest.is_duplicated()).then(digest + pl.col("attributes")).otherwise(digest)
    )
    in_numeric_order = hashes.sort(pl.col("case_id").str.len_bytes(), "case_id")
    position, count = pl.int_range(1, pl.len() + 1).over("digest"), pl.len().over("digest")
    return in_numeric_order.select("case_id", fingerprint=pl.format("{} {} of {}", "digest", position, count))


def _hashes_of_notes(notes: DuckDBPyRelation) -> pl.DataFrame:
    """For a share of the cases at a time, since DuckDB holds all the text that it joins."""
    text = "trim(text, e' \\t\\r\\n')"
    [(size,)] = notes.aggregate("coalesce(sum(strlen(text)), 0)").fetchall()
    shares = 1 + size // BYTES_AT_ONCE
    return pl.concat(
        notes.filter(f"hash(case_id) % {shares} = {share}")
        .aggregate(f"case_id, md5(string_agg({text}, e'\\n' order by {text})) as notes", "case_id")
        .pl()
        for share in range(shares)
    )


def with_fingerprints(rows: pl.DataFrame, fingerprints: pl.DataFrame) -> pl.DataFrame:
    """Rows to store, each with its case's `fingerprint`. It is null where `fingerprints` is empty."""
    return rows.join(fingerprints, on="case_id", how="left", maintain_order="left")


def with_current_ids(rows: pl.DataFrame, fingerprints: pl.DataFrame) -> pl.DataFrame:
    """Stored rows follow their fingerprints to the ids that those have now, and are left out if no case has them."""
    stored = pl.col("fingerprint")
    current = stored.replace_strict(
        fingerprints["fingerprint"], fingerprints["case_id"], default=None, return_dtype=pl.String
    )
    return rows.with_columns(case_id=pl.when(stored.is_null()).then("case_id").otherwise(current)).drop_nulls("case_id")
