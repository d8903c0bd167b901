"""Each publication is a folder, behind one link that is swapped when the folder is whole."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
from filelock import FileLock

from notemart import __version__
from notemart.errors import NotemartError
from notemart.study.build import Build
from notemart.study.schema import Study

FORMAT_VERSION = 1
MANIFEST = "publication.json"
MODES = {"owner": (0o700, 0o600), "group": (0o750, 0o640)}


def require_same_study(out: Path, study: str) -> None:
    current = out / "current"
    if current.exists() and not (current.is_symlink() and (current / MANIFEST).exists()):
        raise NotemartError(f"{current} is not a notemart publication. Move it, or choose another output folder.")
    if current.exists() and (other := json.loads((current / MANIFEST).read_bytes())["study"]) != study:
        raise NotemartError(f"{out} holds the study '{other}', not '{study}'. Choose another output folder.")


def publish(
    build: Build,
    warehouse: duckdb.DuckDBPyConnection,
    catalog: pl.DataFrame,
    failures: pl.DataFrame,
    write_report: Callable[[Path, Study, str], None],
) -> pa.Table:
    """`catalog` has a row for each mart and column. Returns the number of rows published of each mart."""
    errors = failures.filter(severity="error")["message"].sort()
    if len(errors):
        raise NotemartError("Nothing was published, because checks failed:\n" + "\n".join(errors))
    publications = build.out / "publications"
    publications.mkdir(parents=True, exist_ok=True)
    with FileLock(publications / ".lock", mode=0o600):
        require_same_study(build.out, build.study.name)
        now = datetime.now(UTC)
        folder = Path(tempfile.mkdtemp(prefix=now.strftime("%Y%m%dT%H%M%SZ-"), dir=publications))
        try:
            counts = _write_marts(folder, warehouse, catalog, build.study.synthetic)
            manifest = {
                "format_version": FORMAT_VERSION,
                "study": build.study.name,
                "synthetic": build.study.synthetic,
                "notemart_version": __version__,
                "published_at": now.isoformat(timespec="seconds"),
            }
            (folder / MANIFEST).write_text(json.dumps(manifest, indent=2))
            write_report(folder, build.study, now.isoformat())
            _seal(folder, build.study.readable_by)
        except BaseException:
            shutil.rmtree(folder)
            raise
        _make_current(folder, build.out / "current")
        build.cache.finish_build()
    return pa.table({"mart": list(counts), "row_count": list(counts.values())})


def _write_marts(
    folder: Path, warehouse: duckdb.DuckDBPyConnection, catalog: pl.DataFrame, synthetic: bool
) -> dict[str, int]:
    (folder / "parquet").mkdir()
    counts = {}
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as marts:
        # DuckDB 1.x drivers cannot open the default format of 2.0.
        marts.execute(f"attach {_literal(str(folder / 'marts.duckdb'))} as marts (storage_version 'v1.0.0'); use marts")
        for (mart, relation, grain, about), columns in catalog.group_by(
            "mart", "relation", "grain", "mart_description"
        ):
            marts.register("incoming", warehouse.cursor().sql(f"from {relation} order by {grain}").to_arrow_reader())
            marts.execute(f"create table {mart} as from incoming")
            marts.execute(f"comment on table {mart} is {_literal('SYNTHETIC DATA. ' * synthetic + about)}")
            for column, description in columns.select("column_name", "description").rows():
                marts.execute(f'comment on column {mart}."{column}" is {_literal(description)}')
            marts.table(mart).write_parquet(str(folder / "parquet" / f"{mart}.parquet"))
            counts[mart] = marts.table(mart).shape[0]
        marts.execute("checkpoint marts")  # closing would hide a full disk
    return dict(sorted(counts.items()))


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _seal(folder: Path, readable_by: str) -> None:
    """Set who may read, and have everything on disk before the link points at it."""
    folder_mode, file_mode = MODES[readable_by]
    for path in (*folder.rglob("*"), folder, folder.parent):
        path.chmod(folder_mode if path.is_dir() else file_mode)
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    if readable_by == "group":
        out = folder.parents[1]
        out.chmod(out.stat().st_mode | 0o050)


def _make_current(folder: Path, link: Path) -> None:
    kept = {folder.name, link.readlink().name if link.is_symlink() else None}
    staged = folder.parent / ".next"
    staged.unlink(missing_ok=True)
    staged.symlink_to(folder.relative_to(link.parent))
    staged.replace(link)
    for older in folder.parent.glob("????????T??????Z-*"):
        if older.name not in kept:
            shutil.rmtree(older)
