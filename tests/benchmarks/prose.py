"""How much model and human text the prose checker flags: python -m tests.benchmarks.prose PROSE [--books FOLDER]

PROSE holds model.jsonl (`run`, `text`), human.jsonl (`text`) and any human-*.txt. See docs/benchmarks.md.

The halves were fixed before any text was read: each model run goes whole to one, and each human source is cut in the
middle. No threshold or weight has changed since the held-out half was first scored.
"""

import argparse
import json
import re
import statistics
import time
import timeit
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from core.agents.gate import Gate
from core.text.errors import UserError
from core.text.lint.across_chapters import what_to_avoid
from core.text.lint.checker import check
from core.text.strings import language_of, length_of, paragraphs_of, shorten
from handlers.cli.checking import text_of

PASSAGE = 3000
HEADING = re.compile(r"^\s*(?:第\S{1,6}回\s|Chapter \d+\s*$)", re.MULTILINE)
GATE_RULES = ("refusal", "looping", "repeated_paragraph", "chapter_reference")
NOT_STORY = re.compile(r"#|书名：|章节：|[（(*【].{0,30}(?:完|字).{0,20}$")


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def passages(text):
    return [text[start : start + PASSAGE] for start in range(0, len(text) - PASSAGE + 1, PASSAGE)]


def halves(folder):
    """A model's run (one book) stays whole, and goes to the half with fewer chapters. Human files are cut in two."""
    runs = defaultdict(list)
    for record in records(folder / "model.jsonl"):
        runs[record["run"]].append(record["text"])
    chapters = {"held-out": [], "tuning": []}
    for run in sorted(runs.values(), key=len, reverse=True):
        min(chapters.values(), key=len).extend(run)
    humans = ["\n".join(record["text"] for record in records(folder / "human.jsonl"))]
    humans += [path.read_text(encoding="utf-8-sig") for path in sorted(folder.glob("human-*.txt"))]
    for index, half in enumerate(("tuning", "held-out")):
        story = [line for text in chapters[half] for line in paragraphs_of(text) if not NOT_STORY.match(line)]
        parts = [(text[: len(text) // 2], text[len(text) // 2 :])[index] for text in humans]
        sets = {
            "model": passages("\n\n".join(chapters[half])),
            "model, less headings and notes": passages("\n\n".join(story).replace("**", "")),
            "human": [passage for part in parts for passage in passages(part)],
        }
        yield half, sets


def report(name, texts, show_rules):
    reports, seconds = [], []
    for text in texts:
        began = time.process_time()
        reports.append(check(text))
        seconds.append(time.process_time() - began)
    flagged, scores = sum(each.machine_sounding for each in reports), sorted(each.score for each in reports)
    print(
        f"{name:<42} flagged {flagged:>3}/{len(texts):<4}{flagged / len(texts):>7.1%}"
        f"  debris {sum(bool(each.debris) for each in reports):>3}"
        f"  score {scores[0]:.2f} / {statistics.median(scores):.2f} / {scores[-1]:.2f}"
        f"  ms {statistics.median(seconds) * 1000:.0f}, at most {max(seconds) * 1000:.0f}"
    )
    if show_rules:
        print("   ", dict(Counter(found.rule for each in reports for found in each.findings).most_common()))


def report_gate(name, texts):
    """Each text stands for a model's answer, of the length asked for, in a book with no cast."""
    refused, trimmed, blocked = [], [], []
    for text in texts:
        language = language_of(text)
        try:
            story, removed = Gate(language).admit_chapter(text, length_of(text, language))
        except UserError as problem:
            refused.append(problem.details["said"])
        else:
            trimmed += removed
            blocked += [found.problem["en"] for found in check(story).debris if found.rule in GATE_RULES]
    print(
        f"gate: {name:<30} {len(texts)} texts, refused {len(refused)}, trimmed {len(trimmed)}, flagged {len(blocked)}"
    )
    for passage in (*refused, *trimmed, *blocked):
        print("    ", shorten(passage, 100))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path)
    parser.add_argument("--books", type=Path, help="a folder of human novels as .txt, checked chapter by chapter")
    parser.add_argument("--held-out", action="store_true", help="also report the half that nothing may be tuned on")
    parser.add_argument("--rules", action="store_true", help="show how many texts each rule fired on")
    arguments = parser.parse_args()
    for warming in ("先把规则读进来。", "Load the rules first."):
        check(warming)
    for half, sets in halves(arguments.prose):
        if half == "tuning" or arguments.held_out:
            for name, texts in sets.items():
                report(f"{half}: {name}", texts, arguments.rules)
    for path in sorted(arguments.prose.glob("*.jsonl")):
        report_gate(path.name, [record["text"] for record in records(path)])
    for path in sorted(arguments.prose.glob("human-*.txt")):
        report_gate(path.name, passages(text_of(path)))
    for path in sorted(arguments.books.glob("*.txt")) if arguments.books else []:
        text = text_of(path)
        starts = [heading.start() for heading in HEADING.finditer(text)]
        chapters = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
        chapters = [chapter for chapter in chapters if len(chapter) > 500]
        report(path.name, chapters, arguments.rules)
        report_gate(path.name, chapters)
        recent = [("", chapter[:PASSAGE]) for chapter in chapters[-8:]]
        seconds = timeit.repeat(partial(what_to_avoid, recent), timer=time.process_time, number=1, repeat=9)
        print(f"    whole file: {check(text).machine_sounding}; advice: {statistics.median(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
