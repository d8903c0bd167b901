"""Writes a commented study that builds on a folder's files."""

from pathlib import Path

from notemart.core.files import written_once
from notemart.drafting.draft import Choices, draft_study
from notemart.drafting.findings import findings
from notemart.drafting.study_text import study_text


def write_first_study(data: Path, study: Path, choices: Choices | None = None) -> str:
    """Returns what it found, for the user to read."""
    draft = draft_study(data, choices or Choices())
    with written_once(study) as staged:
        staged.write_text(study_text(draft), encoding="utf-8")
    next_step = f"Wrote {study}. Read its comments, then run: notemart build {study} --data {data} --out out"
    return f"{findings(draft)}\n\n{next_step}"
