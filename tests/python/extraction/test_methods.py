import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from extraction.asking import values
from released.make_fixtures import save_random_model
from support import build_of

import notemart
from notemart.core.errors import NotemartError
from notemart.extraction.local_model import LocalModel

NEW_METHOD = """
from notemart.extraction.mentions import Mention
from notemart.extraction.method import METHODS, ExtractionMethod


@METHODS.register
class Constant(ExtractionMethod):
    kind = "constant"

    constant: float

    def readers(self, context, training_reports):
        yield context.extractor, self

    def read(self, texts):
        return [[Mention("depth", value_number=self.constant)] for _ in texts]
"""

USING_IT = """
from pathlib import Path
import polars as pl
from notemart.steps.build import Build
from notemart.steps.extractions import extract, generated_reports
from notemart.study.schema import Study

reports = {"scan": {"type": {"fields": {"depth": {"names": "depth", "range": [10, 99]}}}}}
study = Study.model_validate({"name": "s", "reports": reports, "extractors": {"mine": {"constant": "42"}}})
build = Build(Study.model_validate_json(study.model_dump_json(exclude_unset=True)), Path(), Path("out"))
notes = pl.DataFrame({"note_id": "1", "report": "scan", "text": "Any text."})
found = pl.DataFrame(extract(build, notes, pl.DataFrame(generated_reports(build))))
print(*found.filter(status="stated").select("method", "value_number").row(0))
"""


def test_one_new_file_adds_a_method(tmp_path):
    library = shutil.copytree(Path(notemart.__file__).parent, tmp_path / "notemart")
    (library / "extraction" / "methods" / "constant.py").write_text(NEW_METHOD)
    assert subprocess.check_output([sys.executable, "-c", USING_IT], cwd=tmp_path, text=True).split() == [
        "mine",
        "42.0",
    ]


def test_a_local_model_is_prompted_with_its_shots_and_each_window(tmp_path, monkeypatch):
    prompts, answers = [], LocalModel.answers
    monkeypatch.setattr(LocalModel, "answers", lambda *given: prompts.extend(given[1]) or answers(*given))
    save_random_model(tmp_path / "causal", causal=True)
    study = f"""reports: {{scan: {{type: {{fields: {{depth: {{names: depth, range: [10, 99]}}}}}}}}}}
extractors: {{prompted: {{local: {{model: "{(tmp_path / "causal").as_posix()}", max_tokens: 64}}, shots: 1}}}}"""
    text = "The depth is 12 today. " * 10
    found = values(build_of(tmp_path, study), [text])
    assert [prompt.count("Example report:") for prompt in prompts] == [1, 1]
    assert "".join(prompt.rpartition("\nReport:\n")[2] for prompt in prompts) == text
    assert found["status"].is_null().all()  # random weights state nothing


@pytest.mark.parametrize(
    ("extractor", "message"),
    [
        (
            "{local: m, student: m}",
            "line 1: extractors.e: give at most one of: reader, llm, local, student, exported, merged.",
        ),
        ("{studnt: m}", "extractors.e.studnt: unknown key 'studnt'. The nearest valid choice is 'student'."),
        ("{local: m, shots: 11}", "extractors.e.shots: Input should be less than or equal to 10."),
        ("{llm: Big}", "extractors.e.llm: 'Big' must be lower-case letters"),
        ("{student: m, teacher: {llm: m, examples: x}}", "extractors.e.llm: unknown LLM 'm'."),
    ],
)
def test_a_faulty_extractor_is_named(tmp_path, extractor, message):
    with pytest.raises(NotemartError, match=message):
        build_of(tmp_path, f"extractors: {{e: {extractor}}}")
