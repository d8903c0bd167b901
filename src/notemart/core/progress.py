"""Progress goes to standard error, and never into dbt's log files."""

import sys

from tqdm import tqdm


def progress(title: str, total: int | None, unit: str) -> tqdm:
    """A bar that appears only for a long step, and is sparing when it writes to a pipeline's log."""
    interval = 0.2 if sys.stderr.isatty() else 15
    return tqdm(desc=title, total=total, unit=f" {unit}", delay=2, mininterval=interval, maxinterval=60)


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def show(text: str) -> None:
    """Prints in any encoding. Windows gives redirected output a code page that lacks most characters."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
