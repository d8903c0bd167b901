"""The vitaldb study: its AUROC, its cost cold and unchanged, and its AUROC once the outcomes are shuffled.

Usage: python benchmarks/vitaldb.py DATA, where DATA holds the folder vitaldb.
"""

import resource
import sys
import tempfile
from pathlib import Path

import polars as pl
from builds import build, mart
from timing import peak_gigabytes, timed


def aurocs(out: Path) -> pl.DataFrame:
    rows = mart(out, "model_metrics").filter(metric="auroc", slice="all")
    return rows.pivot("task", index="model", values="value").with_columns(pl.col(pl.Float64).round(3))


def main(data: Path, scratch: Path) -> None:
    for state in ("cold", "unchanged"):
        print(f"{state}: {timed(lambda: build('vitaldb', data, scratch / 'real'))[0]:.0f} s")
    print(f"peak memory: {peak_gigabytes(resource.RUSAGE_CHILDREN):.2f} GB", aurocs(scratch / "real"), sep="\n")
    print(mart(scratch / "real", "cluster_agreement").select("clustering", "ari", "ami", "runs"))

    rows = pl.read_csv(data / "clinical_data.csv", infer_schema=False).with_columns(
        pl.col("dis", "opend", "adm").cast(pl.Float64)
    )
    stay = (pl.col("dis") - pl.col("opend")).shuffle(1)
    rows.with_columns(pl.col("icu_days").shuffle(2), dis=pl.col("opend") + stay).write_csv(
        scratch / "clinical_data.csv"
    )
    build("vitaldb", scratch, scratch / "shuffled")
    print("icu and long_stay shuffled:", aurocs(scratch / "shuffled").drop("death"), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) / "vitaldb", Path(folder))
