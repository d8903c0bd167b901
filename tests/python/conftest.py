import os

import pytest
from hypothesis import settings
from sampled import build_sampled
from support import build, built_once, dbt, shared

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# Two workers that each take every core slow one another far more than twofold.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OMP_NUM_THREADS", "1")

# Their builds take longest. Were one of them to start last, the other worker would stand idle.
SLOWEST_FIRST = ("test_manual.py", "pipeline", "builds", "runner", "review", "workbench")

MACROS = {
    "metrics": "notemart.metrics('given', ['task'])",
    "weighted_metrics": "notemart.metrics('given', ['task'], weight='weight')",
    "weighted_ppv": "notemart.ppv('truth', 'score > 1', weight='1 / probability')",
    "weighted_auroc": "notemart.auroc('given', 'truth', 'score', weight='1 / probability')",
    "holm": "notemart.holm('given', ['task'])",
    "kendall_tau": "notemart.kendall_tau('given', 'x', 'y', ['task'])",
    "kappa": "notemart.kappa('given', 'x', 'y', ['task'])",
    "auroc": "notemart.auroc('given', 'truth', 'score')",
}


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [name not in item.path.parts for name in SLOWEST_FIRST])


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo study, built once. Its synthetic files are in `data`, beside the output folder."""
    return built_once(tmp_path_factory, "demo", lambda folder: build("demo", folder / "data", folder / "out"))


@pytest.fixture
def no_charts(monkeypatch):
    """A report's curves take most of its time."""
    monkeypatch.setattr("notemart.publishing.report.tasks.curves_chart", lambda *_: None)


@pytest.fixture(scope="session")
def eicu(tmp_path_factory):
    """The study eicu on the public demo, built once."""
    data = shared("data/eicu_demo")
    return built_once(tmp_path_factory, "eicu", lambda folder: build("eicu", data, folder / "out"))


@pytest.fixture(scope="session")
def sampled(tmp_path_factory):
    """The study of sampled.py, built once."""
    return built_once(tmp_path_factory, "sampled", build_sampled)


@pytest.fixture(scope="session")
def macro_sql(tmp_path_factory):
    """Each statistics macro, compiled by dbt into a query on a table named `given`."""
    inline = "".join(f"@@{{{{ {call} }}}}" for call in MACROS.values())
    run = built_once(tmp_path_factory, "macros", lambda out: dbt("compile", "--quiet", "--inline", inline, out=out))
    return dict(zip(MACROS, run.output.split("@@")[1:], strict=True))
