"""Everything that can be refused before a build does any work."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from notemart.core.errors import NotemartError
from notemart.core.files import private_folder
from notemart.core.version import __version__
from notemart.demo.cohort import write_synthetic_data
from notemart.publishing.publication import recover_publication, require_same_study
from notemart.steps.build import Build
from notemart.study.loading import load_study
from notemart.study.schema import Study


def named_study(study_name: str, out: str, switched_on: Sequence[str]) -> Study:
    """Reads and validates the study. It writes nothing."""
    if not study_name:
        raise NotemartError("Set the var notemart_study to a study file or the name of a shipped study.")
    return load_study(study_name, switched_on, Path(out).expanduser().resolve() / "frozen")


def start_build(
    study_name: str, data: str, out: str, switched_on: Sequence[str] = (), given_as_models: Sequence[str] = ()
) -> Build:
    study = named_study(study_name, out, switched_on)
    out_dir = Path(out).expanduser().resolve()
    recover_publication(out_dir)
    require_same_study(out_dir, study.name)
    data_dir = Path(data).expanduser().resolve() if data else out_dir / "work" / "data"
    if study_name == "demo" and not (data and any(data_dir.glob("*"))):
        private_folder(out_dir / "work")
        write_synthetic_data(private_folder(data_dir), study.seed)
    elif not data and not given_as_models:
        raise NotemartError("Name the folder that holds the study's files, with --data or the var notemart_data.")
    elif data and not data_dir.is_dir():
        raise NotemartError(f"The data folder {data_dir} does not exist.")
    build = Build(study, data_dir, private_folder(out_dir), list(given_as_models))
    shutil.rmtree(build.scratch, ignore_errors=True)  # a killed build may have left patient data there
    build.cache.start_build()
    return build


def require_version(package_version: str) -> None:
    if package_version != __version__:
        raise NotemartError(
            f"The dbt package notemart is version {package_version}, but the Python library is {__version__}. "
            "Install both from the same release, the library with `pip install git+URL@REVISION`."
        )


def keep_private(warehouse: str) -> None:
    """Close notemart's own warehouse, and whatever this process writes beside it, to other accounts."""
    os.umask(0o077)
    for path in (Path(warehouse), Path(f"{warehouse}.wal")):
        if path.exists():
            path.chmod(0o600)
