"""The time of `notemart build demo` into an empty folder, beside a checkout of an earlier release.

Usage: python benchmarks/demo.py CHECKOUT. Both run in this environment, and release 0.1.0 also needs google-re2.
"""

import compileall
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import alternating, cost_of


def build_demo(checkout: Path) -> None:
    search_path = os.pathsep.join([str(checkout / "src"), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "import sys; from notemart.cli import main; sys.exit(main())"]
        cost_of([*command, "build", "demo", "--out", "out"], cwd=folder, env=os.environ | {"PYTHONPATH": search_path})


if __name__ == "__main__":
    checkouts = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parents[1]
    for checkout in checkouts:
        compileall.compile_dir(checkout / "src", quiet=1)
    (earlier, _), (now, _) = alternating(*(partial(build_demo, checkout) for checkout in checkouts), rounds=2)
    print(f"earlier {earlier:.1f} s, now {now:.1f} s: {now / earlier:.0%}")
