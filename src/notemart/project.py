"""Where the dbt project and the shipped studies are: inside the wheel, or around a checkout's `src`."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

PROJECT_DIR = _PACKAGE / "dbt" if (_PACKAGE / "dbt").is_dir() else _PACKAGE.parents[1]
STUDIES_DIR = PROJECT_DIR / "studies"
