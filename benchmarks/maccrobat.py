"""The case reports of MACCROBAT, in two halves. The rules were developed on one, and the other is only scored."""

from pathlib import Path

import polars as pl


def half(shared: Path, name: str, is_read: bool = True) -> pl.DataFrame:
    """One half's rows of `notes`, `mentions` or `values`. Every second note, by id, is in the half that was read."""
    folder = shared / "data/maccrobat"
    read_ids = _table(folder / "notes.csv")["note_id"].sort().gather_every(2)
    return _table(folder / f"{name}.csv").filter(pl.col("note_id").is_in(read_ids.implode()) == is_read)


def _table(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, infer_schema=False).with_columns(pl.col("^(start|end)$").cast(int))
