"""SYNTHETIC inputs of any size, for the benchmarks of speed and memory. No score on them means anything."""

from datetime import datetime
from pathlib import Path

import numpy as np
import polars as pl

PASSAGE = 1000
TESTS = {"sodium": 140, "potassium": 4.1, "creatinine": 1.1, "glucose": 110, "hemoglobin": 12, "platelets": 250}
TESTS |= {f"test_{number}": 10 * number for number in range(1, 195)}
ROWS_AT_ONCE = 1_000_000


def long_notes(data: Path, count: int, seed: int = 0) -> pl.Series:
    """Distinct notes of about 3 kB. Each joins three random passages of MTSamples."""
    sources = pl.read_csv(data / "mtsamples/mtsamples.csv")["transcription"].drop_nulls()
    sources = [text for text in sources.unique(maintain_order=True) if len(text) > PASSAGE]
    random = np.random.default_rng(seed)

    def passage() -> str:
        text = sources[random.integers(len(sources))]
        start = random.integers(len(text) - PASSAGE)
        return text[text.find(" ", start) + 1 : text.rfind(" ", 0, start + PASSAGE)]

    notes = pl.Series("text", ["\n\n".join(passage() for _ in range(3)) for _ in range(count)])
    assert notes.n_unique() == count
    return notes


def write_lab_table(path: Path, size: float, cases: int) -> int:
    """A CSV file of at least `size` bytes, with the columns of MIMIC-IV's labevents. Returns its number of rows."""
    random, written = np.random.default_rng(0), 0
    with path.open("wb") as file:
        while file.tell() < size:
            count = min(ROWS_AT_ONCE, int(size) // 100)
            _lab_rows(random, written, count, cases).write_csv(
                file, include_header=not written, datetime_format="%Y-%m-%d %H:%M:%S"
            )
            written += count
    return written


def admitted_at(case: pl.Expr) -> pl.Expr:
    return pl.lit(datetime(2110, 1, 1)) + pl.duration(minutes=case * 97 % (50 * 365 * 1440))


def _lab_rows(random: np.random.Generator, first: int, count: int, cases: int) -> pl.DataFrame:
    """Ten tests share each specimen, and so its case and its time."""
    specimens, test = -(-count // 10), random.integers(len(TESTS), size=count)
    usual = np.array(list(TESTS.values()), float)[test]
    rows = pl.DataFrame(
        {
            "hadm_id": np.repeat(random.integers(cases, size=specimens), 10)[:count],
            "minutes": np.repeat(random.integers(-1440, 5 * 1440, size=specimens), 10)[:count],
            "itemid": 50_000 + test,
            "label": pl.Series(list(TESTS)).gather(test),
            "valuenum": (usual * random.lognormal(0, 0.2, count)).round(1),
            "usual": usual,
        }
    )
    charttime = admitted_at(pl.col("hadm_id")) + pl.duration(minutes="minutes")
    return rows.select(
        labevent_id=first + pl.int_range(count),
        subject_id=10_000_000 + pl.col("hadm_id") // 2,
        hadm_id="hadm_id",
        specimen_id=(first + pl.int_range(count)) // 10,
        itemid="itemid",
        label="label",
        charttime=charttime,
        storetime=charttime + pl.duration(minutes=47),
        value=pl.col("valuenum").cast(pl.String),
        valuenum="valuenum",
        valueuom=pl.lit("mg/dL"),
        ref_range_lower=(pl.col("usual") * 0.7).round(1),
        ref_range_upper=(pl.col("usual") * 1.3).round(1),
        flag=pl.when(pl.col("valuenum") > 1.3 * pl.col("usual")).then(pl.lit("abnormal")),
        priority=pl.lit("ROUTINE"),
        comments=pl.when(pl.col("minutes") % 20 == 0).then(pl.lit("Hemolyzed, interpret with caution.")),
    )
