"""What a chapter costs in a long book: python -m tests.benchmarks.cost FOLDER

The book is built in FOLDER, or found there after the memory benchmark. See docs/cost-benchmark.md.
"""

from contextlib import closing

from sqlalchemy import select

from bot.kinds import KINDS
from config.settings import Settings
from core.manuscript.chapters import chapter_numbered
from core.studio import open_studio
from core.tasks import board
from core.tasks.leases import LeaseKeeper
from core.tasks.runner import Runner
from core.tasks.tables import ModelCall, Task, TaskStatus
from core.workspaces.book import Book
from core.writing.chapter_task import CHAPTER
from tests.benchmarks import cost_book
from tests.benchmarks.cost_book import LIGHT, STRONG

BUILT = 499
# Yuan per million tokens off-peak, in December 2026: from the cache, not from it, and written.
PRICES = {STRONG: (0.15, 4.5, 13.5), LIGHT: (0.02, 1, 4)}


def write_chapters(database, story, scripts, provider, secrets):
    """Each chapter's calls, as the product recorded them."""
    settings = Settings(model=provider.settings(provider="deepseek", light_name=LIGHT))
    with closing(LeaseKeeper(database, 600)) as keeper, open_studio(settings, database) as studio:
        runner = Runner(studio, keeper, KINDS)
        for script in scripts:
            provider.script = script
            with database.write() as tx:
                book = Book(tx, "book")
                if not secrets:
                    cost_book.tell_the_secrets(book)
                cost_book.plan(book, script)
                asked = {"person_id": None, "audience": [], "chapter_id": chapter_numbered(book, script.number).id}
                task_id = board.submit(tx, book, CHAPTER, {"instruction": "", "replaces": None}, **asked).id
            runner.run(task_id)
            with database.write() as tx:
                book = Book(tx, "book")
                task = book.get(Task, task_id)
                steps = board.steps_of(book, task)
                assert task.status == TaskStatus.COMPLETED and not any(step.problem for step in steps), task.problem
                cost_book.intervene(book, story, script)
                made = select(ModelCall).where(ModelCall.step_id.in_([step.id for step in steps]))
                calls = book.all(made.order_by(ModelCall.id))
            yield calls
