"""Where the dbt project and the shipped studies are: inside the wheel, or around a checkout's `src`."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

import yaml

PACKAGE_DIR = Path(__file__).resolve().parents[1]

PROJECT_DIR = PACKAGE_DIR / "dbt" if (PACKAGE_DIR / "dbt").is_dir() else PACKAGE_DIR.parents[1]
STUDIES_DIR = PROJECT_DIR / "studies"
REPORT_TYPES_DIR = PROJECT_DIR / "report_types"
PHRASINGS_DIR = REPORT_TYPES_DIR / "phrasings"


def shipped_rows(name: str) -> list[dict[str, str]]:
    """The rows of a CSV file that ships inside the library, such as `rules/code_sets.csv`."""
    with (PACKAGE_DIR / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def shipped_yaml(name: str) -> Any:
    """A YAML file that ships inside the library, with every scalar as text."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load((PACKAGE_DIR / name).read_bytes(), Loader=loader)
