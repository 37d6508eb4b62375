"""What reaches the draft's prompt in a long book: python -m tests.benchmarks.memory FOLDER

The books are built in FOLDER, and found there by the next run. See docs/benchmarks.md.
"""

import argparse
import os
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import cache
from itertools import product
from pathlib import Path

from core.book.chapters import chapter_to_look_from
from core.book.scope import Book
from core.context.chapter_prompts import draft_prompt
from core.db.database import Database
from core.ops.migrate import migrate
from core.text import similarity, strings
from core.text.lint import across_chapters as habits
from core.text.lint import pet_phrases
from tests.benchmarks.memory_scoring import FAULTS, LIMITS, Baselines, Score, measure, plans_for
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import snapshot_path, write_snapshots

CHAPTERS = (10, 100, 500)
FINISHED = 520
LONGEST = 5000
ROUNDS = 5


def opened(folder, story, written):
    database = Database(f"sqlite:///{snapshot_path(folder, story.language, written)}")
    migrate(database)  # an earlier release may have built it
    return closing(database)


def report_coverage(folder, story, plans):
    baselines, totals = cache(lambda written: Baselines(story, written)), defaultdict(Score)
    for number in CHAPTERS:
        for mode, written in (("newest", number - 1), ("rewrite", FINISHED)):
            with opened(folder, story, written) as database:
                scores = measure(database, story, number, written, plans, baselines(written))
            shares = " | ".join(f"{name} {one.coverage:.1%}" for name, one in scores.items())
            ours = scores["Inkroom"]
            print(f"{story.language} {number} {mode} | {ours.needed.total()} needed | {shares}", end=" | ")
            print(f"at most {max(ours.tokens)} tokens | missed {dict(ours.needed - ours.found)}", flush=True)
            for name, one in scores.items():
                totals[name].add(one)
    for name, total in totals.items():
        print(name, {count: total.counts[count] for count in (*FAULTS, "history", "unanswered")})
        print("   ", {need: f"{total.found[need]}/{needed}" for need, needed in total.needed.items()})


def forget_texts():
    """As in a process that has worked on other books since."""
    wordings = (strings._fold_line, strings._fold_page, similarity._content, similarity.former_wording)
    for remembered in (*wordings, habits._recent_page, pet_phrases._recent_grams):
        remembered.cache_clear()


def report_speed(folder, story, cases, count):
    """The cases take turns, so that a change in the machine's speed falls on all alike."""
    chapters = {case: range(case[0] - count + 1, case[0] + 1) for case in cases}
    plans = {case: [next(plans_for(story, number, case[1], 1)).text for number in chapters[case]] for case in cases}
    times = {case: defaultdict(list) for case in cases}
    with ExitStack() as stack:
        databases = {case: stack.enter_context(opened(folder, story, case[1])) for case in cases}
        for _, index, case in product(range(ROUNDS), range(count), cases):
            forget_texts()
            began = time.perf_counter()
            with databases[case].read() as tx:
                book = Book(tx, "book")
                draft_prompt(book, chapter_to_look_from(book, chapters[case][index]), plans[case][index], LIMITS)
            times[case][index].append((time.perf_counter() - began) * 1000)
    for (number, written), by_prompt in times.items():
        every = [one for taken in by_prompt.values() for one in taken]
        print(
            f"{story.language} chapter {number} with {written} written:"
            f" median {statistics.median(every):.0f} ms,"
            f" 95th percentile {statistics.quantiles(every, n=20)[-1]:.0f} ms,"
            f" median of each prompt's best {statistics.median(map(min, by_prompt.values())):.0f} ms;"
            f" load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--languages", nargs="+", choices=("zh", "en"), default=("zh", "en"))
    parser.add_argument("--only", choices=("coverage", "speed"))
    parser.add_argument("--plans", type=int, default=25)
    parser.add_argument("--longest", action="store_true", help="also time chapter 5,000, in Chinese")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for language in options.languages:
        stops, cases = [*(number - 1 for number in CHAPTERS), FINISHED], [(500, 499), (500, FINISHED)]
        longest = options.longest and language == "zh"
        story = Story(language, LONGEST if longest else FINISHED)
        write_snapshots(options.folder, story, stops)
        if longest:
            write_snapshots(options.folder, story, [LONGEST - 1], in_bulk=LONGEST - 51)
            cases += [(LONGEST, LONGEST - 1), (500, LONGEST - 1)]
        if options.only != "speed":
            report_coverage(options.folder, story, options.plans)
        if options.only != "coverage":
            report_speed(options.folder, story, cases, options.plans)


if __name__ == "__main__":
    main()
