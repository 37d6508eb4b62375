"""What a chapter costs in a long book: python -m tests.benchmarks.cost FOLDER

The book is built in FOLDER, or found there after the memory benchmark. See docs/benchmarks.md.

The stand-in's cache is run with two rules. Whole units follows DeepSeek's documents: A+B and then A+C misses, and A+D
then hits. Any prefix matches in blocks of 256 tokens, as most other providers do.
"""

import argparse
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from bot.task_kinds import KINDS
from config.settings import Settings
from core.agents.chapter import CHAPTER
from core.agents.payloads import ChapterArguments
from core.book.chapters import chapter_numbered
from core.book.scope import Book
from core.db.database import Database
from core.ops.migrate import migrate
from core.ops.runtime import open_runtime
from core.tasks import queue
from core.tasks.leases import LeaseKeeper
from core.tasks.runner import Runner
from core.tasks.tables import ModelCall, Task, TaskStatus
from tests.benchmarks import cost_book
from tests.benchmarks.cost_book import LIGHT, STRONG, Provider
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import snapshot_path, write_snapshots

BUILT = 499
# Yuan per million tokens off-peak, in December 2026: from the cache, not from it, and written.
PRICES = {STRONG: (0.15, 4.5, 13.5), LIGHT: (0.02, 1, 4)}
# Whether the book keeps secrets, and the block of a cache that matches any prefix.
CASES = {
    "No secret, whole units": (False, None),
    "Secrets, whole units": (True, None),
    "No secret, any prefix": (False, 256),
    "Secrets, any prefix": (True, 256),
}


def write_chapters(database, story, scripts, provider, secrets, seconds=None):
    """Each chapter's calls, as the product recorded them. Its time is added to the list `seconds`."""
    settings = Settings(model=provider.settings(provider=provider.profile, light_name=LIGHT))
    with closing(LeaseKeeper(database, 600)) as keeper, open_runtime(settings, database) as runtime:
        runner = Runner(runtime, keeper, KINDS)
        for script in scripts:
            provider.learn(script)
            with database.write() as tx:
                book = Book(tx, "book")
                if not secrets:
                    cost_book.tell_the_secrets(book)
                cost_book.plan(book, script)
                asked = {"person_id": None, "audience": [], "chapter_id": chapter_numbered(book, script.number).id}
                task_id = queue.submit(tx, book, CHAPTER, ChapterArguments(), **asked).id
            began = time.perf_counter()
            runner.run(task_id)
            if seconds is not None:
                seconds.append(time.perf_counter() - began)
            with database.write() as tx:
                book = Book(tx, "book")
                task = book.get(Task, task_id)
                steps = queue.steps_of(book, task)
                assert task.status == TaskStatus.COMPLETED and not any(step.problem for step in steps), task.problem
                cost_book.intervene(book, story, script)
                made = select(ModelCall).where(ModelCall.step_id.in_([step.id for step in steps]))
                calls = book.all(made.order_by(ModelCall.id))
            yield calls


def yuan(call, model=None, cached=True):
    hit, miss, written = PRICES[model or call.model]
    served = call.cached_tokens if cached else 0
    return (served * hit + (call.input_tokens - served) * miss + call.output_tokens * written) / 1e6


def report(label, chapters):
    calls, count = [call for chapter in chapters for call in chapter], len(chapters)
    read = sum(call.input_tokens for call in calls)
    most_read = max(sum(call.input_tokens for call in chapter) for chapter in chapters)
    print(
        f"{label}: {len(calls) / count:.2f} calls, {read / count:,.0f} tokens in (at most {most_read:,}),"
        f" {sum(call.cached_tokens for call in calls) / read:.1%} from the cache,"
        f" {sum(call.output_tokens for call in calls) / count:,.0f} out,"
        f" {sum(map(yuan, calls)) / count:.4f} yuan (at most {max(sum(map(yuan, one)) for one in chapters):.4f}),"
        f" {sum(yuan(call, STRONG, cached=False) for call in calls) / count:.4f} all strong and uncached",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chapters", type=int, default=50)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    story = Story("zh", BUILT + options.chapters)
    write_snapshots(options.folder, story, [BUILT])
    for label, (secrets, block) in CASES.items():
        with tempfile.TemporaryDirectory() as scratch, Provider(story, block) as provider:
            copy = shutil.copy(snapshot_path(options.folder, "zh", BUILT), scratch)
            with closing(Database(f"sqlite:///{copy}")) as database:
                migrate(database)
                with database.write() as tx:
                    cost_book.furnish(Book(tx, "book"))
                chapters = list(write_chapters(database, story, story.scripts[BUILT:], provider, secrets))
        report(label, chapters)
        for purpose in dict.fromkeys(call.purpose for chapter in chapters for call in chapter):
            report(f"    {purpose}", [[call for call in one if call.purpose == purpose] for one in chapters])


if __name__ == "__main__":
    main()
