"""How many English notes are taken for another language, and how many notes in other languages are caught.

Usage: python benchmarks/language.py DATA, where DATA holds the folders mtsamples, openi and vitaldb.
language_notes.csv is synthetic: a language model wrote it, and the thresholds were set with it in view.
"""

import sys
import time
from pathlib import Path

import polars as pl

from notemart.text.language import is_english
from notemart.text.markup import plain_texts

HERE = Path(__file__).parent
NOTE_COLUMNS = {
    "mtsamples/mtsamples.csv": ["transcription"],
    "openi/indiana_reports.csv": ["findings", "impression", "indication"],
    "vitaldb/clinical_data.csv": ["dx", "opname"],
}


def public_notes(file: Path, columns: list[str]) -> pl.Series:
    """Each column as a note of its own, and all of them as one note."""
    cells = pl.read_csv(file, columns=columns, infer_schema=False)
    joined = cells.select(pl.concat_str(columns, separator="\n", ignore_nulls=True)).to_series()
    return pl.concat([*cells, joined]).drop_nulls().unique()


def written_notes(in_english: bool) -> pl.Series:
    return pl.read_csv(HERE / "language_notes.csv").filter((pl.col("language") == "en") == in_english)["text"]


def rejected(notes: pl.Series) -> int:
    return sum(not is_english(text) for text in plain_texts(notes))


if __name__ == "__main__":
    sets = {name: public_notes(Path(sys.argv[1], name), columns) for name, columns in NOTE_COLUMNS.items()}
    batches = [file for number in range(1, 11) for file in HERE.glob(f"reports/*_{number}_notes.csv")]
    sets["synthetic reports"] = pl.concat(pl.read_csv(file, infer_schema=False)["text"] for file in batches)
    sets["synthetic lists and shorthand"] = written_notes(in_english=True)
    sets["synthetic notes in other languages"] = written_notes(in_english=False)
    for name, notes in sets.items():
        start = time.process_time()
        print(f"{name}: {rejected(notes)} of {len(notes):,} not English, in {time.process_time() - start:.2f} CPU s")
