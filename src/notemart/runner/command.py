"""A call of `notemart build` as a value, which can be recorded, and run in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from notemart.core.errors import ERROR_PREFIX, NotemartError
from notemart.core.files import written_whole

RECORD = "last_command.json"


@dataclass(frozen=True)
class BuildCommand:
    study: str
    data: str
    switched_on: list[str]
    folder: str | None = None  # where relative paths start, if not in this process's working folder

    @classmethod
    def recorded(cls, out: Path) -> "BuildCommand | None":
        """The command that made the last good warehouse. A plain dbt build records none."""
        try:
            return cls(**json.loads((out / "work" / RECORD).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def record(self, out: Path) -> None:
        with written_whole(out / "work" / RECORD) as partial:
            partial.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")

    def run(self, out: str | os.PathLike[str], relay: Callable[[str], object], force: bool = False) -> None:
        """Hands each line of the build's output to `relay`, and raises its error."""
        options = [f"--data={self.data}", f"--out={os.fspath(out)}", *(f"--with={name}" for name in self.switched_on)]
        if force:
            options.append("--force")
        library = os.pathsep.join(filter(None, sys.path))
        error = ""
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "notemart.cli", "build", *options, "--", self.study],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": library, "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in process.stdout or ():
                    if error or line.startswith(ERROR_PREFIX):
                        error += line
                    else:
                        relay(line)
            except BaseException:  # such as an interrupted cell
                process.kill()
                raise
        if process.returncode:
            message = error.removeprefix(ERROR_PREFIX).strip()
            raise NotemartError(message or f"The build ended with the exit code {process.returncode}.")
        relay(error)
