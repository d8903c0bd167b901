"""Builds a study from Python, and opens what a build published."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError, nearest
from notemart.publishing.publication import FORMAT_VERSION, MANIFEST
from notemart.runner.command import BuildCommand


@dataclass(frozen=True)
class Publication:
    """The marts and the report of one build. `notemart.build` and `notemart.open` give one.

    Attributes:
        folder: Where its files are.
    """

    folder: Path

    @property
    def report(self) -> Path:
        """The report's HTML file."""
        return self.folder / "report.html"

    @property
    def marts(self) -> list[str]:
        """The names of its marts."""
        return sorted(path.stem for path in (self.folder / "parquet").glob("*.parquet"))

    def mart(self, name: str) -> pl.DataFrame:
        """Reads a mart, such as `cohort_members` or `model_metrics`. One that the study has no use for has no rows."""
        if not self.folder.is_dir():
            raise NotemartError(f"{self.folder} has been removed. Open the current publication with notemart.open.")
        if name not in self.marts:
            raise NotemartError(f"There is no mart '{name}'. {nearest(name, self.marts)}")
        # Read whole, so that no file stays open for the next build to trip over.
        return pl.read_parquet((self.folder / "parquet" / f"{name}.parquet").read_bytes())


def build(
    study: str | os.PathLike[str],
    data: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] = "out",
    switch_on: str | Sequence[str] = (),
    *,
    force: bool = False,
) -> Publication:
    """Builds a study and publishes its marts, as `notemart build` does.

    The build runs in a process of its own, so it leaves this one as it was. Its progress goes to standard error.

    Args:
        study: A study file, or the name of a shipped study.
        data: The folder that holds the study's files. The study `demo` needs none.
        out: The study's output folder.
        switch_on: The names of parts that the study has off, as for `--with`.
        force: Whether to build even if nothing has changed, as for `--force`.

    Raises:
        NotemartError: If the study or its data is at fault. The last publication then stays.

    Example:
        >>> import notemart
        >>> from pathlib import Path
        >>> _ = Path("notes.csv").write_text("note_id,text\\n1,Small pleural effusion.\\n2,No effusion.\\n")
        >>> _ = Path("chest.yml").write_text("{rules: {effusion: {terms: effusion}}, cohorts: effusion}")
        >>> publication = notemart.build("chest.yml", data=".", out="out")
        >>> publication.mart("cohort_members").select("cohort", "case_id").rows()
        [('effusion', '1')]
        >>> notemart.open("out") == publication
        True
    """
    if not isinstance(study, str | os.PathLike):
        raise NotemartError("`study` must be the path of a study file, or the name of a shipped study.")
    names = [switch_on] if isinstance(switch_on, str) else switch_on
    # The output is relayed, since a notebook shows nothing of a child's.
    BuildCommand(os.fspath(study), os.fspath(data or ""), list(names)).run(out, sys.stderr.write, force)
    return open(out)


def open(out: str | os.PathLike[str] = "out") -> Publication:
    """Opens the current publication of an output folder, without building.

    Args:
        out: The study's output folder, or a publication's own folder, such as `out/current` or a copy of it.

    Raises:
        NotemartError: If no build has published there.

    Example:
        >>> import notemart
        >>> try:
        ...     metrics = notemart.open("last_year").mart("model_metrics")
        ... except notemart.NotemartError as error:
        ...     print(error)
        last_year holds no publication. Build a study into it first.
    """
    given = Path(out).expanduser()
    folder = (given if (given / MANIFEST).is_file() else given / "current").resolve()
    try:
        version = json.loads((folder / MANIFEST).read_bytes())["format_version"]
    except (FileNotFoundError, NotADirectoryError):
        raise NotemartError(f"{os.fspath(out)} holds no publication. Build a study into it first.") from None
    except (ValueError, KeyError):
        raise NotemartError(f"{folder / MANIFEST} is damaged. Remove {folder}, and build the study again.") from None
    if version > FORMAT_VERSION:
        raise NotemartError(f"{folder} is of format {version}, which needs a later release of notemart.")
    return Publication(folder)
