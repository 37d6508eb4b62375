"""The time that a chapter takes when the model takes none, in the memory benchmark's book.

The figure is the median of five rounds of 20 chapters, each after three to warm up. Cards are not sent.
"""

import shutil
import statistics
import tempfile
from contextlib import closing
from itertools import chain

from core.book.scope import Book
from core.db.database import Database
from core.ops.migrate import migrate
from tests.benchmarks import cost_book
from tests.benchmarks.cost import write_chapters
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import snapshot_path, write_snapshots
from tests.benchmarks.speed.rig import against

WARM_UP = 3


def _times(folder, story, built, count):
    with tempfile.TemporaryDirectory(dir=folder) as scratch, cost_book.Provider(story) as provider:
        provider.cache, seconds = None, []
        with closing(Database(f"sqlite:///{shutil.copy(snapshot_path(folder, 'zh', built), scratch)}")) as database:
            migrate(database)
            with database.write() as tx:
                cost_book.furnish(Book(tx, "book"))
            list(write_chapters(database, story, story.scripts[built : built + count], provider, True, seconds))
    return seconds[WARM_UP:]


def measure(folder, lengths=(500, 5000), rounds=5, chapters=20):
    """The lengths take turns, since a shared machine's speed drifts."""
    count = WARM_UP + chapters
    story = Story("zh", max(lengths) + count)
    for length in lengths:
        write_snapshots(folder, story, [length - 1], in_bulk=length - 51 if length > 500 else 0)
    times = [[_times(folder, story, length - 1, count) for length in lengths] for _ in range(rounds)]
    short, long = (statistics.median(chain(*own)) for own in zip(*times, strict=True))
    yield against(f"chapter {lengths[0]:,}: {short:.2f} s", "1 s", short <= 1)
    yield against(f"chapter {lengths[1]:,}: {long:.2f} s, {long / short:.2f} times as long", "twice", long <= 2 * short)
