"""Drafts a study for a folder, and reads its inputs as a build would."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from notemart.drafting.draft import Choices
from notemart.drafting.first_study import write_first_study
from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.study.loading import load_study


@dataclass
class Drafted:
    data: Path
    path: Path
    printed: str

    @property
    def study(self):
        return load_study(str(self.path))

    @property
    def covariates(self):
        return set(self.study.models["baseline"].model_dump()["features"]["covariates"]["columns"])

    def read(self, name):
        return pl.DataFrame(read_input(Build(self.study, self.data, self.path.parent / "out"), name))

    def uncommented(self, *keys):
        text = self.path.read_text(encoding="utf-8")
        for key in keys:
            assert f"# {key}:" in text
            text = text.replace(f"# {key}:", f"{key}:")
        self.path.write_text(text, encoding="utf-8")
        return self.study


def drafted(data, study=None, **choices):
    study = study or data.parent / "study.yml"
    study.unlink(missing_ok=True)
    return Drafted(data, study, write_first_study(data, study, Choices(**choices)))
