"""Measure Inkroom against the floors of docs/benchmarks.md: python -m tests.benchmarks.speed FOLDER

FOLDER should be on a real disk. The long books are built there, and found by the next run.
"""

import argparse
import os
import platform
import sqlite3
from pathlib import Path

from tests.benchmarks.speed import acks, chaos, chapter, crowd, long_book

FLOORS = {"acks": acks, "crowd": crowd, "chapter": chapter, "long_book": long_book}
MEASURES = FLOORS | {"chaos": chaos}
TINY = {
    "acks": {"rounds": 1, "events": 200},
    "crowd": {"books": 2, "pace": 0.1},
    "chapter": {"lengths": (5, 10), "rounds": 1, "chapters": 2},
    "long_book": {"chapters": 10},
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(FLOORS))
parser.add_argument("--tiny", action="store_true", help="only check that the benchmark runs; its figures mean nothing")
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
for name in options.only:
    print(f"\n{name}, begun at a load of {os.getloadavg()[0]:.1f}", flush=True)
    for line in MEASURES[name].measure(options.folder.resolve(), **(TINY.get(name, {}) if options.tiny else {})):
        print(f"  {line}", flush=True)
