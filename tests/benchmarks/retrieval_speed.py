"""What indexing and searching cost as a book grows: python -m tests.benchmarks.retrieval_speed NOVEL.txt ...

The book is made of clauses drawn at random from the given Chinese novels (UTF-8). See docs/benchmarks.md.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import text

from core.book.scope import Book
from core.book.search import ranking
from core.book.search.query import search
from core.book.search.sync import index_chapters, index_entries
from core.book.tables.entries import FOREVER, LATEST, Entry
from core.book.tables.manuscript import SPACING, Chapter
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.ops.migrate import migrate
from core.text.strings import paragraphs_of

TOP = 40
# Processor time, which other work on the machine hardly changes. It leaves out the disk and a database server.
clock = time.process_time


class Growing:
    """Chapters of 50 paragraphs of 60 characters, each with 15 entries, of which two in three get superseded."""

    def __init__(self, database, novels):
        self.database, self.random, self.chapters = database, random.Random(1), 0
        self.clauses = re.findall(r"\w+[，。！？]", "".join(novels))
        create(database, "growing")

    def prose(self, length):
        return "".join(self.random.choices(self.clauses, k=length // 3))[:length]

    def grow_to(self, size):
        """The seconds that each of the last 50 chapters took to index. Those before them go in batches."""
        while self.chapters < size - 50:
            self._add(min(100, size - 50 - self.chapters))
        return [self._add(1) for _ in range(size - self.chapters)]

    def _add(self, count):
        numbers = range(self.chapters + 1, self.chapters + count + 1)
        self.chapters += count
        with self.database.write() as tx:
            book = Book(tx, "growing")
            chapters = [book.add(Chapter(position=number * SPACING, number=number)) for number in numbers]
            entries = [self._entry(book, chapter, place) for chapter in chapters for place in range(15)]
            texts = [(chapter, [self.prose(60) for _ in range(50)]) for chapter in chapters]
            start = clock()
            index_chapters(book, texts)
            index_entries(book, [(entry, entry.text) for entry in entries])
        return clock() - start

    def search(self, query, **options):
        with self.database.read() as tx:
            book = Book(tx, "growing")
            start = clock()
            hits = search(book, query, top=TOP, **options)
            return clock() - start, [hit.text for hit in hits]

    def _entry(self, book, chapter, place):
        span = {"starts": chapter.closes, "ends": chapter.closes + 20 * SPACING if place % 3 else FOREVER}
        number = 15 * chapter.number + place
        return book.add(Entry(number=number, kind="fact", text=self.prose(30), origin="import", created_at=0, **span))


def create(database, workspace_id):
    with database.write() as tx:
        tx.add(Workspace(id=workspace_id, language="zh", time_zone="UTC", changed_at=0, created_at=0))


def report(book, writes):
    print(f"\nchapter {book.chapters}")
    print(f"  index a chapter and commit: {milliseconds(writes)}")
    plans, names = [book.prose(400) for _ in range(30)], [book.prose(3) for _ in range(30)]
    for label, queries, options in [
        ("plan, paragraphs", plans, {"entries": False}),
        ("plan, entries", plans, {"paragraphs": False}),
        ("three characters, both", names, {}),
        ("plan, paragraphs as of chapter 10", plans, {"entries": False, "moment": 20 * SPACING + 1}),
    ]:
        options = {"moment": LATEST} | options
        seconds, found = zip(*(book.search(query, **options) for query in queries), strict=True)
        with patch.object(ranking, "BUDGET", 10**12):
            ideal = [book.search(query, **options)[1][:10] for query in queries]
        kept = sum(one in hits for best, hits in zip(ideal, found, strict=True) for one in best) / sum(map(len, ideal))
        print(f"  {label}: {milliseconds(seconds)}; has {kept:.0%} of the top ten of a search with no budget")
    sqlite = "SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%search_%'"
    postgres = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname LIKE 'search_%'"
    with book.database.read() as tx:
        print(f"  stored: {tx.scalar(text(sqlite if tx.dialect == 'sqlite' else postgres)) / 10**6:.0f} MB", flush=True)


def milliseconds(seconds):
    return f"median {1000 * statistics.median(seconds):.0f} ms, most {1000 * max(seconds):.0f} ms"


def time_import(database, novel):
    create(database, "imported")
    paragraphs = paragraphs_of(novel)
    size = -(-len(paragraphs) // 120)
    start = clock()
    with database.write() as tx:
        book = Book(tx, "imported")
        firsts = range(0, len(paragraphs), size)
        index_chapters(book, [(book.add(Chapter(position=at)), paragraphs[at : at + size]) for at in firsts])
    print(f"\nimport {len(novel):,} characters: {clock() - start:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novels", nargs="+", type=Path)
    parser.add_argument("--chapters", nargs="+", type=int, default=[500, 5000])
    parser.add_argument("--database-url", help="an empty database to use instead of a temporary SQLite file")
    parser.add_argument("--wall-time", action="store_true", help="for PostgreSQL, or an idle machine")
    options = parser.parse_args()
    global clock
    clock = time.perf_counter if options.wall_time else time.process_time
    novels = [path.read_text(encoding="utf-8") for path in options.novels]
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Database(options.database_url or f"sqlite:///{scratch}/search.db")) as database,
    ):
        migrate(database)
        book = Growing(database, novels)
        for size in sorted(set(options.chapters)):
            report(book, book.grow_to(size))
        time_import(database, novels[0])


if __name__ == "__main__":
    main()
