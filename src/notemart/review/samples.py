"""Stored validation samples. Each draw is a folder that is never overwritten, and a sample grows by a further one."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.files import folder_written_whole, private_folder
from notemart.review.fingerprints import with_current_ids, with_fingerprints

FORMAT_VERSION = 1
# A row for each case that a sample could hold.
FRAME = pl.Schema(
    {
        "case_id": pl.String(),
        "stratum": pl.String(),
        "prior": pl.Float64(),  # the events that a stratum is taken to have shown before any chart is read
        "unit": pl.Int64(),  # a number for the cases that are drawn together: one patient's, in one stratum
        "share": pl.Float64(),  # the chance that the case is drawn if its unit is
    }
)
# What a reviewer could pick a drawn chart by.
TRAITS = pl.Schema(
    {"case_id": pl.String(), **dict.fromkeys(("flags", "has_mention", "mentions", "characters", "codes"), pl.Int64())}
)


@dataclass(frozen=True)
class Draw:
    task: str
    drawn_at: str
    seed: int
    rules: dict[str, str]  # the version of each of the task's rules


@dataclass(frozen=True)
class Sample:
    """`frame` has the columns of FRAME. A drawn case also has its `draw`, `position` in reading and `probability`.

    `is_carried` marks the charts whose verdicts came from an earlier sample.
    """

    name: str
    draws: list[Draw]
    frame: pl.DataFrame
    labelled: list[set[str]]  # at each draw, the cases that the labels input already had
    traits: pl.DataFrame = field(default_factory=TRAITS.to_frame)

    @property
    def number(self) -> int:
        return int(self.name.rpartition("-")[2])

    @property
    def task(self) -> str:
        return self.draws[0].task

    @property
    def drawn(self) -> pl.DataFrame:
        return self.frame.drop_nulls("position").sort("position")


def samples_folder(out: Path) -> Path:
    return out / "samples" / f"v{FORMAT_VERSION}"


def private_samples_folder(out: Path) -> Path:
    """Creates it, and the folder above it, for their owner alone."""
    private_folder(samples_folder(out).parent)
    return private_folder(samples_folder(out))


def sample_name(task: str, number: int) -> str:
    return f"{task}-{number}"


def training_name(task: str) -> str:
    """A training sample is drawn as it is read, so only its verdicts are stored."""
    return f"{task}-training"


def sample_files(out: Path) -> list[Path]:
    """The files of every draw, and the log of verdicts."""
    return sorted([*samples_folder(out).glob("*/draw-*/*"), *samples_folder(out).glob("*.jsonl")])


def stored_samples(out: Path, fingerprints: pl.DataFrame) -> list[Sample]:
    """Each task's samples, the oldest first, with the ids that their cases have now."""
    folders = {path.parent for path in samples_folder(out).glob("*-*[0-9]/draw-*")}
    samples = [_read_sample(folder, fingerprints) for folder in folders]
    return sorted(samples, key=lambda sample: (sample.task, sample.number))


def cases_of_same_patients(case_ids: Iterable[str], patients: pl.DataFrame) -> set[str]:
    """These cases, and every other case of their patients. `patients` has `case_id` and `patient_id`."""
    cases = pl.DataFrame({"case_id": list(case_ids)}, {"case_id": pl.String})
    own = patients.join(cases, on="case_id", how="semi")
    return set(patients.join(own, on="patient_id", how="semi")["case_id"])


def store_draw(
    out: Path,
    name: str,
    number: int,
    draw: Draw,
    joined: pl.DataFrame,
    drawn: pl.Series,
    fingerprints: pl.DataFrame,
    carried: Iterable[str] = (),
    labelled: Iterable[str] = (),
    traits: pl.DataFrame | None = None,
) -> None:
    """`joined` holds the cases that are new to the frame, and `drawn` the drawn ids in the order of reading.

    `carried` are the drawn cases that an earlier sample had read, and `labelled` all that the labels input has.
    """
    tables = {
        "frame.csv": joined.select(FRAME.names()),
        "drawn.csv": drawn.to_frame("case_id").with_columns(is_carried=pl.col("case_id").is_in(list(carried))),
        "labelled.csv": pl.DataFrame({"case_id": sorted(labelled)}, {"case_id": pl.String}),
        "traits.csv": TRAITS.to_frame() if traits is None else traits.select(TRAITS.names()),
    }
    folder = private_samples_folder(out) / name / f"draw-{number:03}"
    if folder.exists():
        raise NotemartError(f"{folder} was drawn in the meantime, and is never overwritten. Draw again.")
    with folder_written_whole(folder) as partial:
        details = {"format_version": FORMAT_VERSION, **asdict(draw)}
        (partial / "draw.json").write_text(json.dumps(details, indent=2), encoding="utf-8")
        for file, rows in tables.items():
            with_fingerprints(rows, fingerprints).write_csv(partial / file)


def frame_of(joined: pl.DataFrame, drawn: pl.DataFrame) -> pl.DataFrame:
    """A sample's frame, from the rows of FRAME, and its charts' `case_id`, `draw` and `is_carried` in their order."""
    charts = drawn.select("case_id", "draw", "is_carried", position=pl.int_range(1, pl.len() + 1))
    frame = joined.select(FRAME.names()).join(charts, on="case_id", how="left", maintain_order="left")
    unit, is_drawn = pl.col("unit"), pl.col("position").is_not_null()
    share_of_units = (unit.filter(is_drawn).n_unique() / unit.n_unique()).over("stratum")
    return frame.with_columns(probability=pl.when(is_drawn).then(share_of_units * pl.col("share")))


def _read_sample(folder: Path, fingerprints: pl.DataFrame) -> Sample:
    draws, joined, drawn, labelled, traits = [], [], [], [], []
    for number, path in enumerate(sorted(folder.glob("draw-*")), 1):
        try:
            details = json.loads((path / "draw.json").read_bytes())
            draws.append(Draw(*(details[key] for key in ("task", "drawn_at", "seed", "rules"))))
            joined.append(_read_cases(path / "frame.csv", fingerprints).select(FRAME.names()).cast(FRAME))
            is_carried = pl.col("is_carried").str.to_lowercase() == "true"  # a spreadsheet saves it in capitals
            drawn.append(_read_cases(path / "drawn.csv", fingerprints).with_columns(draw=number, is_carried=is_carried))
            labelled.append(set(_read_cases(path / "labelled.csv", fingerprints)["case_id"]))
            traits.append(_read_cases(path / "traits.csv", fingerprints).select(TRAITS.names()).cast(TRAITS))
        except (OSError, ValueError, KeyError, pl.exceptions.PolarsError):
            raise NotemartError(f"The sample in {path} is damaged. Restore that folder from a backup.") from None
    return Sample(folder.name, draws, frame_of(pl.concat(joined), pl.concat(drawn)), labelled, pl.concat(traits))


def _read_cases(path: Path, fingerprints: pl.DataFrame) -> pl.DataFrame:
    return with_current_ids(pl.read_csv(path, infer_schema=False), fingerprints)
