"""notemart as others get it: from a wheel, from git, and as a package of their own dbt project."""

import shutil
import subprocess
import sys

import duckdb
import pytest
from support import BIN, ROOT, assert_same_marts, command, dbt, write

OMOP = """
create schema omop;
create table omop.person as select range as person_id, 'F' as gender_source_value from range(1, 4);
create table omop.concept as from (values
    (1, 'ICD10CM', 'Q23.4', 'Hypoplastic left heart syndrome'),
    (2, 'ICD9Proc', '35.94', 'Conduit'),
    (3, 'LOINC', '2160-0', 'Creatinine')
) as given (concept_id, vocabulary_id, concept_code, concept_name);
create table omop.note as select 1 as note_id, 3 as person_id, 'Letter' as note_title, null::timestamp as note_datetime,
    date '2021-01-01' as note_date, 'S/p Fontan.' as note_text;
create table omop.condition_occurrence as select 1 as person_id, 1 as condition_source_concept_id,
    date '2020-01-01' as condition_start_date;
create table omop.procedure_occurrence as select 2 as person_id, 2 as procedure_source_concept_id,
    date '2020-01-01' as procedure_date;
create table omop.measurement as select 1 as person_id, null::timestamp as measurement_datetime,
    date '2020-01-01' as measurement_date, 3 as measurement_concept_id,
    0.5 as value_as_number, 'mg/dL' as unit_source_value;
"""
MEMBERS = [("fontan_codes", "1"), ("fontan_codes", "2"), ("fontan_terms", "3")]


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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_a_study(repository, tmp_path, source):
    if source == "wheel":
        run(BIN / "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=repository)
    what = next(tmp_path.glob("*.whl"), f"git+file://{repository}")
    run(BIN / "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site", what)
    write(tmp_path / "data", notes="note_id,text\n1,LVEF 35%.\n")
    settings = {"out": tmp_path / "out", "env": {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}
    assert (
        str(tmp_path)
        in command(sys.executable, "-c", "import notemart.project as p; print(p.PROJECT_DIR)", **settings).output
    )
    built = command(tmp_path / "site/bin/notemart", "build", "echo", "--data", "data", **settings)
    assert built.mart("echo_reports")["ejection_fraction"].item() == 35


def consumer(folder, repository):
    shutil.copytree(ROOT / "examples/omop", folder)
    (folder / "packages.yml").write_text(
        f'packages: [{{git: "file://{repository}", revision: main, warn-unpinned: false}}]'
    )
    (folder / "out/work").mkdir(parents=True)
    with duckdb.connect(folder / "out/work/warehouse.duckdb") as warehouse:
        warehouse.execute(OMOP)
    run(BIN / "dbt", "deps", "--quiet", "--profiles-dir", ROOT, cwd=folder)
    return {"out": folder / "out", "project": folder}


def test_the_omop_example_builds_as_a_consumer(repository, tmp_path):
    settings = consumer(tmp_path / "project", repository)
    dbt("build", "--select", "+tag:notemart_cohorts", "--indirect-selection", "cautious", **settings)
    assert not (settings["out"] / "current").exists()
    built = dbt("build", **settings)
    assert built.mart("cohort_members").select("cohort", "case_id").rows() == MEMBERS
    assert built.warehouse("from notemart__measurements").height == 1


def test_a_consumer_gets_the_same_marts_on_one_thread_and_on_four(small, repository, tmp_path):
    inputs = dict.fromkeys(("notemart_cases", "notemart_notes", "notemart_codes", "notemart_measurements"), "")
    variables = inputs | {"notemart_study": small.out.parent / "study.yml", "notemart_data": small.out.parent}
    for threads in ("1", "4"):
        built = dbt("build", "--threads", threads, variables=variables, **consumer(tmp_path / threads, repository))
        assert_same_marts(small, built)


def test_a_duckdb_1_client_opens_the_marts(small, tmp_path):
    run(BIN / "pip", "install", "-q", "--target", tmp_path, "duckdb<2")
    script = (
        "import duckdb, sys; print(duckdb.__version__, duckdb.connect(sys.argv[1], True).table('predictions').shape[0])"
    )
    output = command(
        sys.executable,
        "-c",
        script,
        small.out / "current/marts.duckdb",
        out=tmp_path,
        env={"PYTHONPATH": str(tmp_path)},
    ).output
    assert output.startswith("1.") and output.split()[1] == str(small.mart("predictions").height)
