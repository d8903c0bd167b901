"""What dbt cannot find for itself: that the lists of marts, checks and notices leave out no file."""

import re
import runpy

import pytest
from support import ROOT

from notemart.review.settings import DEFAULT_LIMITS


def test_the_list_of_marts_is_that_of_their_folder():
    script = runpy.run_path(ROOT / "scripts/list_marts.py")
    assert script["MACRO_FILE"].read_text("utf-8") == script["macro_text"](), "Run `make marts`."


@pytest.mark.parametrize(
    ("folder", "prefix", "model"),
    [
        ("checks/inputs", "check", "input_failures"),
        ("checks/tasks", "check", "task_failures"),
        ("checks/labels", "check", "label_failures"),
        ("checks/labels", "measure", "label_measures"),
        ("checks/values", "check", "value_failures"),
        ("checks/marts", "check", "mart_failures"),
    ],
)
def test_a_model_calls_every_check_of_its_folder(folder, prefix, model):
    macros = "".join(path.read_text("utf-8") for path in (ROOT / "macros" / folder).glob("*.sql"))
    (model_file,) = ROOT.glob(f"models/**/notemart__{model}.sql")
    defined = re.findall(rf"macro ({prefix}_\w+)\(", macros)
    called = re.findall(rf"notemart\.({prefix}_\w+)\(", model_file.read_text("utf-8"))
    assert called and sorted(called) == sorted(defined)


def test_the_mart_lists_every_notice_by_the_name_of_its_file():
    listed = re.findall(r"^    '(\w+)',$", (ROOT / "models/marts/run/notemart__notices.sql").read_text("utf-8"), re.M)
    files = sorted((ROOT / "macros/notices").glob("*.sql"))
    assert sorted(listed) == sorted(path.stem for path in files)
    assert all(f"macro notice_{path.stem}(" in path.read_text("utf-8") for path in files)


def test_every_label_check_that_has_a_limit_has_a_file():
    """Without one, its offenders would fail nothing."""
    assert set(DEFAULT_LIMITS) <= {path.stem for path in (ROOT / "macros/checks/labels").glob("*.sql")}
