"""Whether the tests and intervals hold: each is simulated through the product's own code, on synthetic data.

Usage: python benchmarks/validity.py [MODULE ...] [--data-sets N]

Each module of benchmarks/simulations has a function `simulate(data_sets, seed)`, which yields a `Rate` for each design.
"""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks import simulations
from benchmarks.simulations import Rate

SEED = 0
MODULES = [module.name for module in pkgutil.iter_modules(simulations.__path__) if not module.name.startswith("_")]


def rates(module: str, data_sets: int) -> list[Rate]:
    return list(importlib.import_module(f"{simulations.__name__}.{module}").simulate(data_sets, SEED))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", default=MODULES, help=f"any of: {', '.join(MODULES)}")
    parser.add_argument("--data-sets", type=int, default=2000)
    arguments = parser.parse_args()
    for module in arguments.modules:
        for rate in rates(module, arguments.data_sets):
            verdict = "" if rate.holds() else "  DOES NOT HOLD"
            print(f"| {rate.figure} | {rate.design} | {rate.kind} | {rate.share:.1%} |{verdict}", flush=True)
