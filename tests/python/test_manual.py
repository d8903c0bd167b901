"""The manual's commands, queries and study files work, and its references are whole."""

import doctest
import re
import shlex
import shutil
import sys

import pytest
import yaml
from support import BIN, ROOT, Run, build_of, command

import notemart
from notemart.cli.commands import _parser
from notemart.core.settings import Settings
from notemart.study.loading import load_study

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = "\n".join(PAGES.values())
TUTORIAL = PAGES[ROOT / "docs/first-study.md"]
COHORT_TUTORIAL = PAGES[ROOT / "docs/first-cohort.md"]
OTHER_PAGES = "\n".join(page for page in PAGES.values() if page not in (TUTORIAL, COHORT_TUTORIAL))


def blocks(language, text=MANUAL):
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def commands(text):
    lines = (shlex.split(line, comments=True) for block in blocks("sh", text) for line in block.splitlines())
    return [words[1:] for words in lines if words[0].endswith("notemart")]


def queries(text):
    """Each query, with the rows of the table that is shown right under it, if there is one."""
    for query, table in re.findall(r"^```sql\n((?:.*\n)*?)```\n\n?((?:\|.*\n)*)", text, re.MULTILINE):
        rows = [line.strip("| ").split(" | ") for line in table.splitlines() if not line.startswith("|---")]
        yield query, rows


def as_shown(frame):
    return [frame.columns, *(["NULL" if cell is None else str(cell) for cell in row] for row in frame.rows())]


def followed(page, study_file, demo, folder):
    """A tutorial's commands and Python, run in a folder of their own, with all that they printed."""
    (_, first_step), *later_steps = re.findall(r"^```(sh|python)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert first_step.startswith("notemart build demo --data data")
    shutil.copytree(demo.out.parent / "data", folder / "data")
    (folder / study_file).write_text(blocks("yaml", page)[0], encoding="utf-8")
    calls = []
    for language, code in later_steps:
        if language == "python":
            calls.append([sys.executable, "-c", code])
        else:
            lines = (shlex.split(line) for line in code.splitlines())
            calls += [[BIN / program, *words] for program, *words in lines if words[0] != "serve"]
    runs = [command(*call, out=folder / "out", cwd=folder) for call in calls]
    return Run(folder / "out", 0, "\n".join(run.output for run in runs))


def assert_shows_its_output(page, run):
    for shown in blocks("text", page):
        assert [paragraph for paragraph in shown.strip().split("\n\n") if paragraph not in run.output] == []
    for query, rows in queries(page):
        assert as_shown(run.query(query)) == rows


@pytest.fixture(scope="module")
def tutorial(demo, tmp_path_factory):
    return followed(TUTORIAL, "fontan.yml", demo, tmp_path_factory.mktemp("tutorial"))


def test_the_first_cohort_gives_the_output_that_it_shows(demo, tmp_path):
    assert_shows_its_output(COHORT_TUTORIAL, followed(COHORT_TUTORIAL, "cohort.yml", demo, tmp_path))


def test_the_first_study_gives_the_output_that_it_shows(demo, tutorial, monkeypatch):
    folder = tutorial.out.parent
    monkeypatch.chdir(folder)
    assert_shows_its_output(TUTORIAL, tutorial)
    assert f"its sensitivity is {demo.metric('fontan', 'term_rule', 'sensitivity'):.2f}" in TUTORIAL
    assert (folder / "review.xlsx").exists() and (folder / "study.yml").exists()


def test_the_python_examples_give_the_output_that_they_show(tutorial, monkeypatch):
    monkeypatch.chdir(tutorial.out.parent)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed


def test_the_sentences_about_report_types_give_the_values_that_they_show():
    page = PAGES[ROOT / "docs/report-types.md"]
    examples = re.findall(r'"([^"]+)" gives (nothing|(?:`\w+` -?\w+(?:\.\d+)?(?: and )?)+)', page)
    assert len(examples) == page.count('" gives ')
    shown = {sentence: dict(re.findall(r"`(\w+)` (\S+)", values)) for sentence, values in examples}

    own_type = yaml.load(blocks("yaml", page)[0], yaml.BaseLoader)["reports"]["dexa"]["type"]
    read = {sentence: {} for sentence in shown}
    for report_type in ("echo", "renal", "labs", own_type):
        values = notemart.extract({sentence: sentence for sentence in shown}, report_type)
        for row in values.remove(status="default").iter_rows(named=True):
            read[row["note_id"]][row["field"]] = row["value_text"] or f"{row['value_number']:g}"
    assert read == shown


def test_every_command_is_understood():
    assert all(_parser().parse_args(words).command for words in commands(MANUAL))


@pytest.mark.parametrize(
    ("query", "rows"),
    [pytest.param(query, rows, id=re.findall(r"from (\w+)", query)[0]) for query, rows in queries(OTHER_PAGES)],
)
def test_every_query_finds_its_rows_in_the_demo(demo, query, rows):
    found = demo.query(query)
    # The demo has no verdicts and no frozen model.
    assert found.is_empty() == bool(re.search("label_review_rounds|score_drift", query))
    if rows:
        assert as_shown(found) == rows


# A block that opens with a comment is another file, or a part of one.
@pytest.mark.parametrize("study", [block for block in blocks("yaml") if block[0] != "#"], ids=lambda block: block[:12])
def test_every_study_is_valid(tmp_path, study):
    assert build_of(tmp_path, study).study.model_fields_set > {"name"}


def subclasses(base):
    for subclass in base.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def test_every_key_is_described():
    load_study("demo")  # which imports the registered kinds
    # A frozen model's manifest is not written by users.
    sections = [section for section in subclasses(Settings) if re.match(r"notemart\.(?!frozen)", section.__module__)]
    keys = {field.alias or name for section in sections for name, field in section.model_fields.items()}
    assert {"tasks", "signs", "trees"} <= keys
    assert [key for key in sorted(keys) if not re.search(rf"`{key}`|\b{key}:", MANUAL)] == []


def test_every_mart_is_described(demo):
    assert [mart for mart in demo.marts() if f"`{mart}`" not in PAGES[ROOT / "docs/marts.md"]] == []


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            path = (page.parent / target).resolve() if target else page
            assert path.exists(), (page.name, target)
            assert not anchor or anchor in anchors(PAGES[path]), (page.name, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"](docs/{page.name})" not in readme] == []
