"""How true the sheets stay under a model that slips, and how many planted errors code catches.

python -m tests.benchmarks.sheets --seed 1 --chapters 40

A wrong line counts again in every chapter until the story next moves it. The stand-in slips independently in review and
extraction, where a real model may make the same slip in both.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from contextlib import closing

from sqlalchemy import select

from core.agents.review.reports import reported_tasks
from core.book.chapters import chapter_to_look_from, last_written_number, number_of
from core.book.scope import Book
from core.book.tables.entries import Entity, Subkind
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.memory.sheets.lines import Sheets
from core.ops.migrate import migrate
from tests.benchmarks.sheets_story import CREDITOR, LEAD, OTHERS, STRANGER, THINGS, Serial
from tests.room import open_room
from tests.standins.sloppy import Bookkeeper

# What each name that the model may use is truly a name for.
_MEANINGS = {
    name: meaning
    for meaning, usual in {
        "rank": "修为",
        "place": "所在",
        "stones": "灵石",
        "life": "生死",
        "unaware": "还不知道",
    }.items()
    for name in (usual, *Bookkeeper.OTHER_NAMES.get(usual, ()))
}


def lines_after(book, number):
    """Return every value that the sheets show for each line, keyed as `Serial.truth` is."""
    sheets, found = Sheets(book, chapter_to_look_from(book, number).closes), defaultdict(set)
    for person in book.all(select(Entity).where(Entity.kind == "person")):
        for line in sheets.sheet_of(person.id):
            if line.part == Subkind.HOLDING:
                value = line.value.removeprefix(f"{LEAD}的，")  # the borrower's sheet also names the owner
                found[next(name for name in THINGS if name.endswith(line.name)), "holder"].add(value)
            elif line.name != "身份":
                meaning = "debt" if line.part == Subkind.DEBT else _MEANINGS[line.name]
                found[person.name, meaning].add(line.entry.text if meaning == "place" else line.value)
    return found


def score(book, serial):
    counts, wrong = Counter(), []
    for number, truth in serial.truth.items():
        found = lines_after(book, number)
        for key in sorted(truth.keys() | found.keys()):
            counts["lines"] += 1
            counts["doubled"] += len(found[key]) > 1
            if found[key] != {truth.get(key)}:
                wrong.append(f"chapter {number}: {key} is {sorted(found[key])}, and should be {truth.get(key)}")
    alarms, caught = [], set()
    for task, report in reported_tasks(book):
        number = number_of(book, task.chapter_id)
        for finding in [one for one in (*report.open, *report.mended) if one.serious]:
            if number in serial.errors and finding.quotation and finding.quotation in serial.errors[number][1].text:
                caught.add(number)
            else:
                alarms.append(f"chapter {number}: false alarm: {finding.problem}")
    missed = [
        f"chapter {number}: missed: {one[1].text}" for number, one in serial.errors.items() if number not in caught
    ]
    return [*wrong, *missed, *alarms], {
        "right": round(1 - len(wrong) / counts["lines"], 4),
        "doubled": counts["doubled"],
        "caught": round(len(caught) / len(serial.errors), 4) if serial.errors else None,
        "false_alarms": len(alarms),
        "lines": counts["lines"],
        "planted": len(serial.errors),
        "chapters": len(serial.truth),
    }


def measure(database_url, seed, chapters):
    """Write the serial, keeping any held chapter as it is. Return the faults, the figures and the model."""
    serial = Serial(seed, chapters)
    model = Bookkeeper(seed, serial, (*OTHERS, CREDITOR, STRANGER))
    with open_room(database_url) as room:
        room.model.respond = model
        chat = room.chat()
        chat.say("/new 渡口 一个摆渡人赊账修行")
        chat.say("/rule 每章300字")
        for number in range(1, chapters + 1):
            for button, _ in chat.say(f"/write {number}").buttons:
                if button.command.startswith("/keep"):
                    chat.say(button.command)
        with room.database.read() as tx:
            book = Book(tx, tx.scalars(select(Workspace.id)).one())
            assert last_written_number(book) == chapters
            return *score(book, serial), model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chapters", type=int, default=40, choices=range(1, 201), metavar="1-200")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/inkroom.db"
        with closing(Database(url)) as database:
            migrate(database)
        faults, figures, model = measure(url, arguments.seed, arguments.chapters)
    print(*faults, sep="\n")
    for kind, rate in model.RATES.items():
        print(f"{kind}: {model.slips[kind]} of {model.chances[kind]} chances (rate {rate})")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
