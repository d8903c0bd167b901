"""notemart as others get it: from a wheel, from git, and as a package of their own dbt project."""

import json
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions

import duckdb
import pytest
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from support import BIN, ROOT, assert_same_marts, command, dbt, write

MEMBERS = [("fontan_codes", "1"), ("fontan_codes", "2"), ("fontan_terms", "3")]
# Backslashes and quotes, as in a Windows path, must pass through dbt's vars, Jinja and SQL.
AWKWARD_FOLDER = r"C\new\Users\O'Neil é"


def run(*words, cwd=None):
    subprocess.run([str(word) for word in words], check=True, cwd=cwd)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's files, committed elsewhere."""
    folder = tmp_path_factory.mktemp("repository")
    for name in subprocess.check_output(
        ["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True
    ).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for step in (
        ["init", "-qb", "main"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "Test"],
    ):
        run("git", *step, cwd=folder)
    return folder


def installed(source, folder):
    """The package's files, with their content."""
    run(BIN / "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-compile", "--target", folder, source)
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("notemart/**/*") if path.is_file()}


def test_a_wheel_and_git_install_the_same_copy_which_builds_a_study(repository, tmp_path):
    run(BIN / "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=repository)
    from_wheel = installed(next(tmp_path.glob("*.whl")), tmp_path / "site")
    assert from_wheel == installed(f"git+file://{repository}", tmp_path / "from git")
    assert any(path.name == "review.js" for path in from_wheel)
    write(tmp_path / AWKWARD_FOLDER, notes="note_id,text\n1,LVEF 35%.\n")
    settings = {"out": tmp_path / "out", "env": {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}
    assert (
        str(tmp_path)
        in command(sys.executable, "-c", "import notemart.core.project as p; print(p.PROJECT_DIR)", **settings).output
    )
    built = command(tmp_path / "site/bin/notemart", "build", "echo", "--data", AWKWARD_FOLDER, **settings)
    assert built.mart("echo_reports")["ejection_fraction"].item() == 35


def consumer(folder, repository):
    shutil.copytree(ROOT / "examples/omop", folder)
    (folder / "packages.yml").write_text(
        f'packages: [{{git: "file://{repository}", revision: main, warn-unpinned: false}}]'
    )
    with (folder / "dbt_project.yml").open("a") as project:
        project.write("models: {+materialized: view}")
    (folder / "out/work").mkdir(parents=True)
    with duckdb.connect(folder / "out/work/warehouse.duckdb") as warehouse:
        warehouse.execute((ROOT / "tests/python/pipeline/omop.sql").read_text())
    run(BIN / "dbt", "deps", "--quiet", "--profiles-dir", ROOT, cwd=folder)
    return {"out": folder / "out", "project": folder}


@pytest.fixture(scope="module")
def omop(repository, tmp_path_factory):
    settings = consumer(tmp_path_factory.mktemp("omop") / "project", repository)
    dbt("build", "--select", "+tag:notemart_cohorts", "--indirect-selection", "cautious", **settings)
    assert not (settings["out"] / "current").exists()
    return dbt("build", "--warn-error", **settings)


def test_the_omop_example_builds_as_a_consumer(omop):
    assert omop.mart("cohort_members").select("cohort", "case_id").rows() == MEMBERS
    assert omop.warehouse("select sex from omop_cases order by case_id")["sex"].to_list() == ["F", "M", "X", "F"]


def test_a_project_of_views_leaves_the_packages_models_as_tables(omop):
    nodes = json.loads((omop.out / "work/target/manifest.json").read_bytes())["nodes"].values()
    views = {node["name"] for node in nodes if node["config"]["materialized"] == "view"}
    assert "omop_cases" in views and {name for name in views if "notemart" in name} == {"notemart__parsed_first"}


def test_omop_codes_come_from_every_domain_once_with_or_without_a_source_concept(omop):
    codes = omop.warehouse("select year(coded_at), code_system, code from omop_codes where patient_id = 4 order by all")
    assert codes.rows() == [
        (2001, "ICD10CM", "N18.6"),
        (2002, "ICD10CM", "Z99.2"),
        (2003, "ICD9CM", "584.9"),
        (2004, "ICD9CM", "3594"),
        (2005, "local", "58412"),
        (2006, "ICD9Proc", "39.95"),
        (2007, "ICD10PCS", "06100JQ"),
        (2008, "local", "58410"),
        (2009, "SNOMED", "46177005"),
        (2010, "ICD9CM", "V45.11"),
        (2016, "ICD10CM", "V45.1"),
        (2017, "ICD10CM", "N179"),
        (2018, "ICD10CM", "J18.9"),
        (2019, "ICD10CM", "Z99.2"),
        (2020, "ICD10CM", "N18.6"),
        (2021, "ICD10CM", "N18.6"),
    ]


def test_omop_measurements_keep_their_unit_operator_and_time(omop):
    readings = "select hour(measured_at), bound, value::double, unit from notemart__measurements order by measured_at"
    assert omop.warehouse(readings).rows() == [
        (0, None, 0.5, "mg/dL"),
        (8, "<", 0.2, "mg/dL"),
        (9, "<", 0.3, "mg/dL"),
        (10, ">", 20, "mg/dL"),
        (11, ">", 25, "mg/dL"),
        (12, None, 1, "mg/dL"),
    ]


def files(out):
    """Everything but the warehouse and dbt's own files."""
    return {path: path.lstat().st_mtime_ns for path in out.rglob("*") if not path.is_relative_to(out / "work")}


def test_a_consumer_gets_the_same_marts_on_threads_and_keeps_them_through_an_empty_run(small, repository, tmp_path):
    inputs = dict.fromkeys(("notemart_cases", "notemart_notes", "notemart_codes", "notemart_measurements"), "")
    variables = inputs | {"notemart_study": small.out.parent / "study.yml", "notemart_data": small.out.parent}
    settings = consumer(tmp_path / "project", repository) | {"variables": variables}
    built = dbt("build", "--threads", "4", **settings)
    assert_same_marts(small, built)  # which was built on one

    columns = "select table_name, column_name, data_type from duckdb_columns() where table_name like 'notemart%'"
    shutil.rmtree(built.out / "frozen")
    before, real_columns = files(built.out), set(built.warehouse(columns).rows())
    dbt("build", "--empty", "--warn-error", **settings)
    assert files(built.out) == before and built.warehouse("from notemart__read_notes").is_empty()
    assert set(built.warehouse(columns).rows()) <= real_columns


def test_without_the_library_the_first_model_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "notemart.steps.start", None)
    with pytest.raises(ImportError, match=r"pip install git\+URL@REVISION"):
        runpy.run_path(ROOT / "python_models/settings/notemart__study.py")


def test_no_message_installs_notemart_by_name():
    """It is not on PyPI, where the name could be anyone's."""
    sources = [*ROOT.glob("src/**/*.py"), *ROOT.glob("python_models/**/*.py"), *ROOT.glob("docs/*.md")]
    by_name = re.compile(r"pip install\W+notemart")
    assert [path.name for path in sources if by_name.search(path.read_text("utf-8"))] == []


def test_every_locked_package_admits_the_oldest_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    oldest = project["requires-python"].removeprefix(">=")
    pins = dict(line.split("==") for line in (ROOT / "requirements.lock").read_text().splitlines())
    locked = {canonicalize_name(name): version for name, version in pins.items()}
    # Only an installed version's needs can be read, and `make install` installs the locked ones.
    installed = [one for one in distributions() if one.version.split("+")[0] == locked.get(canonicalize_name(one.name))]
    assert len(installed) > 0.9 * len(locked)
    assert [one.name for one in installed if oldest not in SpecifierSet(one.metadata.get("Requires-Python", ""))] == []
