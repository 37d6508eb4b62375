"""How right and how fast importing is, and whether the exported epub is valid.

    python -m tests.benchmarks.exchange FOLDER

FOLDER holds books and a manifest.json: [{"file", "numbered_chapters"}]. epubcheck is run if it is installed.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from config.settings import Settings
from core.book import directory
from core.book.changesets import Actor
from core.book.scope import Book
from core.ops.migrate import open_database
from core.transfer import importing
from core.transfer.exporting import written_as
from core.transfer.manuscript import Manuscript, Section
from core.transfer.reading import read_manuscript
from tests.core.memory.desk import undo
from tests.product import inkroom


def timed_import(path, home):
    """The whole command, from a cold start into a new database: seconds of the clock and of processor."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = inkroom("import", path, "-w", "book", home=home, timeout=900)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == 0, done.stderr
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def each_book(folder, scratch):
    for entry in json.loads((folder / "manifest.json").read_text(encoding="utf-8")):
        home = scratch / entry["file"]
        seconds, processor = timed_import(folder / entry["file"], home)
        rows = map(json.loads, inkroom("export", "-w", "book", home=home).stdout.split("\n")[:-1])
        numbers = [row["number"] for row in rows if row["number"]]
        right = numbers == list(range(1, entry["numbered_chapters"] + 1))
        print(f"{entry['file']:20}{len(numbers):4} chapters, {'right' if right else 'WRONG'}", end="  ")
        print(f"{seconds:.1f} s ({processor:.1f} s of processor)")


def repeated(manuscript, times):
    texts = [section.text for section in manuscript.sections if section.number] * times
    return Manuscript("book", manuscript.language, [Section(n, "", f"{n}。{text}") for n, text in enumerate(texts, 1)])


def scaling(manuscript, scratch):
    for times in (1, 10):
        path = scratch / f"times-{times}.txt"
        path.write_bytes(written_as("txt", repeated(manuscript, times)))
        seconds, processor = timed_import(path, scratch / f"times-{times}")
        print(f"{times:2}x, {path.stat().st_size / 1e6:.1f} MB: {seconds:.1f} s ({processor:.1f} s of processor)")


def write_lock(manuscript, scratch):
    held = []
    with closing(open_database(Settings(home=scratch / "lock"))) as database:
        with database.write() as tx:
            owner = directory.person_for(tx, *directory.OPERATOR)
            workspace = directory.create_workspace(tx, owner, language="zh", time_zone="UTC")

        @contextmanager
        def write():
            start = time.perf_counter()
            with database.write() as tx:
                yield Book(tx, workspace.id)
            held.append(time.perf_counter() - start)

        with write() as book:
            placed = importing.place(book, manuscript)
        number = importing.store(write, Actor(owner.id), manuscript, placed)
        with write() as book:
            undo(book, number)
    print(f"{len(placed)} chapters: longest write {max(held[:-1]):.2f} s of {len(held) - 1}; undo {held[-1]:.1f} s")


def epubcheck(manuscript, scratch):
    if jar := shutil.which("epubcheck"):
        (scratch / "book.epub").write_bytes(written_as("epub", manuscript))
        subprocess.run(["java", "-jar", jar, "--failonwarnings", scratch / "book.epub"], check=True)


def main(folder):
    largest = max(folder.glob("*.txt"), key=lambda path: path.stat().st_size)
    manuscript = read_manuscript([(largest.name, largest.read_bytes())])
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as name:
        each_book(folder, Path(name))
        scaling(manuscript, Path(name))
        for times in (1, 10):
            write_lock(repeated(manuscript, times), Path(tempfile.mkdtemp(dir=name)))
        epubcheck(manuscript, Path(name))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
