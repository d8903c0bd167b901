"""A record of the last good build, by which the next one sees that it has nothing to do. In any doubt it builds."""

import json
import re
from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.files import written_whole
from notemart.extraction.mentions import NO_ANSWER
from notemart.pretrained.hub import RESOLVED, resolve_model
from notemart.runner.fingerprints import contents_fingerprint, files_under, program_fingerprint
from notemart.runner.named_files import files_named
from notemart.runner.warehouse import last_good
from notemart.steps.build import Build

RECORD = "last_build.json"
# SQL in a study that gives another answer each time. `age` of one date counts from today.
VOLATILE_SQL = re.compile(
    r"\b(now|today|random|uuid\w*|gen_random_uuid|age|\w*current_\w*|transaction_timestamp)\s*\("
    r"|\b(current_(date|time|timestamp)|localtime|localtimestamp|tablesample|using\s+sample)\b",
    re.IGNORECASE,
)


class LastBuild:
    """Made before a build starts, since it notes the state of the build's sources."""

    def __init__(self, build: Build, switched_on: list[str]) -> None:
        self.build = build
        self.path = build.out / "work" / RECORD
        self.settings = build.settings_json
        self.sources: str | None = None
        with suppress(OSError, NotemartError):  # the build itself says what cannot be read, if it reads it
            files = files_named(build)
            self.file_times = _times(files)
            self.sources = fingerprint(
                self.settings,  # as text, because the order of its keys matters
                sorted(switched_on),
                [str(build.data), str(build.out)],
                contents_fingerprint(files),
                program_fingerprint(),
            )

    def is_up_to_date(self) -> bool:
        try:
            record = json.loads(self.path.read_bytes())
            return (
                record["sources"] == self.sources
                and record["outputs"] == self._outputs()
                and all(resolve_model(name, revision).identity == was for name, revision, was in record["models"])
            )
        except (OSError, ValueError, KeyError, TypeError, NotemartError):
            return False

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)

    def record(self) -> None:
        """Call this after a good build. Nothing is recorded if building again could give another result."""
        with suppress(OSError, NotemartError, duckdb.IOException):
            if self.sources and self._is_repeatable() and not self._was_edited_meanwhile():
                models = [[name, revision, identity] for (name, revision), identity in RESOLVED.items()]
                record = {"sources": self.sources, "models": models, "outputs": self._outputs()}
                with written_whole(self.path) as partial:
                    partial.write_text(json.dumps(record, indent=2), encoding="utf-8")

    def _outputs(self) -> str:
        """The exported and frozen models count too, which a study can both write and read."""
        out = self.build.out
        warehouse = last_good(out / "work")
        paths = [out / "current", out / "frozen", out / "models", *warehouse.parent.glob(f"{warehouse.name}*")]
        return fingerprint(contents_fingerprint(files_under(paths)), self.build.cache.last_finished_start())

    def _was_edited_meanwhile(self) -> bool:
        with duckdb.connect(last_good(self.path.parent), read_only=True) as warehouse:
            [(settings_built,)] = warehouse.sql("select settings from notemart__study").fetchall()
        return settings_built != self.settings or _times(files_named(self.build)) != self.file_times

    def _is_repeatable(self) -> bool:
        study = self.build.study
        if study.scheduler and study.tunings:  # workers find their models themselves, unseen from here
            return False
        for sources in study.inputs.values():
            for source in sources:
                sql = [source.select or "", *source.expressions]
                if any(map(VOLATILE_SQL.search, sql)):
                    return False
        return not self._lacks_answers()

    def _lacks_answers(self) -> bool:
        """Whether an LLM left a question unanswered, which the next build asks again."""
        marts = self.build.out / "current" / "parquet"
        subjects = pl.read_parquet(marts / "notices.parquet", glob=False)["subject"]
        reasons = pl.read_parquet(marts / "generated_reports.parquet", glob=False)["dropped_because"]
        return "llm" in subjects or reasons.str.starts_with(NO_ANSWER).any()


def _times(files: list[Path]) -> list[tuple[Path, int, int, int]]:
    """Enough to see that a file was written while the build ran."""
    return [(file, (status := file.stat()).st_size, status.st_mtime_ns, status.st_ctime_ns) for file in files]
