"""Random sequences of real operations, on a small vocabulary so that they collide."""

import os
import random
from contextlib import closing, suppress
from itertools import combinations, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from core.agents.extraction.consolidation import tidying
from core.book.chapters import chapter_numbered, chapter_to_look_from
from core.book.history import changes_to
from core.book.search.tables import Document
from core.book.tables.entries import BEGINNING, FOREVER, Alias, Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.book.timeline import holds_at, slot_of
from core.db.database import Database
from core.memory import entities, ledger, threads
from core.memory.recall import STORY_KINDS
from core.text.errors import UserError
from tests.core.memory.desk import Desk, fact, thread

pytestmark = pytest.mark.long

NAMES, NICKNAMES = ("Ann", "Bob", "Cyd"), ("Fox", "Owl", "Elk")
PLAN = "Ann, Bob and the Owl look for the letter."
# These speak of one chapter, and of what follows it. The others speak of the whole book.
DATED = ("write", "write", "write", "reread", "correct", "change_from", "pin", "forget", "remember", "steer", "settle")
ANY = (*DATED, "merge", "split", "dream", "undo", "undo")
_ids = count()


def steps(names, least, most):
    return st.lists(st.tuples(st.sampled_from(names), st.integers(0, 2**16)), min_size=least, max_size=most)


def statement(dice):
    name, value = dice.choice(NAMES), dice.choice(("amber", "birch", "coral"))
    text = f"{name} is marked with {value}."
    return fact(name, dice.choice(("mark", "mark", "sign", "")), text, changed=dice.random() < 0.5)


class Room(Desk):
    def play(self, steps, first=1, last=6):
        """Only chapters from `first` to `last`, and entries that begin in them, are acted on."""
        for name, seed in steps:
            dice = random.Random(seed)
            with suppress(UserError):
                self._step(name, dice, dice.randint(first, last), first)

    def _step(self, name, dice, number, first):
        if name in ("write", "reread"):
            facts = [statement(dice) for _ in range(3)]
            action, who = dice.choice(("planted", "advanced", "paid")), dice.randrange(3)
            claims = {
                "threads": [thread(dice.choice(("letter", "debt")), f"A matter is {action} in {number}.", action)],
                "entities": [{"name": one} for one in NAMES] + [{"name": NAMES[who], "aliases": [NICKNAMES[who]]}],
                "summary": f"Summary {dice.random()}",
            }
            quotes = [claim["quote"] for claim in (*facts, *claims["threads"])]
            text = " ".join([*quotes, f"{NAMES[who]} is the {NICKNAMES[who]}."])
            self.write(number, *facts, text=text, read=name == "write", **claims)
            if name == "reread":
                self.read(number, *facts, **claims)
        elif name == "undo":
            self.undo(dice.randint(1, max(1, self.last_change)))
        elif name == "dream":
            self.dream()
        else:
            with self.editing(name) as changes:
                self._edit(changes, name, dice, chapter_numbered(changes.book, number), first)

    @staticmethod
    def _edit(changes, name, dice, chapter, first):
        book, text = changes.book, statement(dice)["text"]
        kinds = [Kind.THREAD] if name == "steer" else STORY_KINDS
        entries = select(Entry).where(Entry.kind.in_(kinds), Entry.status == Status.ACTIVE).order_by(Entry.id)
        entries = ledger.open_conflicts(book) if name == "settle" else book.all(entries)
        if name not in ("change_from", "steer"):
            entries = [entry for entry in entries if entry.starts >= chapter_to_look_from(book, first).opens]
        entry = dice.choice(entries) if entries else None
        if name == "remember":
            ledger.remember(changes, text, chapter)
        elif name == "merge":
            entities.merge(changes, *(entities.entity_called(book, one) for one in dice.sample(NAMES, 2)))
        elif name == "split" and (alias := entities.find_alias(book, dice.choice(NAMES + NICKNAMES))):
            entities.split(changes, alias)
        elif entry and name != "split":
            date = {dice.choice(("due", "snoozed")): chapter_numbered(book, chapter.number + 2).id}
            subkind = dice.choice((Subkind.OPEN, Subkind.DROPPED))
            {
                "correct": lambda: ledger.correct(changes, entry, text),
                "change_from": lambda: ledger.change_from(changes, entry, text, chapter),
                "pin": lambda: changes.update(entry, pinned=not entry.pinned),
                "forget": lambda: ledger.forget(changes, entry),
                "settle": lambda: ledger.side_with_newcomer(changes, entry),
                "steer": lambda: threads.steer(changes, entry, chapter, subkind, **date),
            }[name]()

    def dream(self):
        with self.editing("dream") as changes:
            for group in tidying.next_batch(changes.book, 0)[0]:
                for one, other in combinations(group, 2):
                    tidy = tidying.merge_duplicate if one.text == other.text else tidying.flag_contradiction
                    tidy(changes, one, other)
            tidying.archive_stale(changes, chapter_to_look_from(changes.book, 200), 10)

    def state(self):
        with self.reading() as book:
            state = {
                (table.__name__, row.id): {
                    name: getattr(row, name) for name in set(table.__table__.c.keys()) - {"revision"}
                }
                for table in (Chapter, Version, Alias, Entry)
                for row in book.all(select(table))
            }
            return state | {"searched": sorted(book.all(select(Document.text)))}

    def memory_of(self, number):
        with self.reading() as book:
            holding = book.all(select(Entry).where(holds_at(chapter_to_look_from(book, number).opens)))
        entries = {entry.id: (entry.text, entry.entity_id, entry.attribute, entry.pinned) for entry in holding}
        return entries, self.shown(number, PLAN)

    def check_derived(self):
        with self.reading() as book:
            entries, chapters = book.all(select(Entry)), {row.id: row for row in book.all(select(Chapter))}
            searched = set(book.all(select(Document.entry_id))) - {None}
        active = [entry for entry in entries if entry.status == Status.ACTIVE]
        assert searched == {entry.id for entry in active}

        def place(entry):
            chapter = chapters.get(entry.chapter_id)
            return (BEGINNING if not chapter else chapter.opens if entry.from_opening else chapter.closes), entry.id

        for entry in entries:
            line = [place(other) for other in active if slot_of(other) == slot_of(entry) and entry in active]
            ends = min((other[0] for other in line if other > place(entry)), default=FOREVER)
            derived = (slot_of(entry), place(entry)[0], ends, any(other < place(entry) for other in line))
            assert (entry.slot, entry.starts, entry.ends, entry.succeeds) == derived
        for entry in active:
            if entry.version_id and not (entry.vouched or entry.pinned or self.was_ever_pinned(entry)):
                assert entry.version_id == chapters[entry.chapter_id].current_version_id

    def was_ever_pinned(self, entry):
        """Or corrected. Such an entry outlives its text, and stays when the pin is taken off again."""
        with self.reading() as book:
            later = changes_to(book, entry)[1:]
            return any({"pinned", "overruled"} & change.after.keys() for _, change in later)


@pytest.fixture
def new_room(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield lambda: Room(database, f"w{next(_ids)}", "en")


FEW = settings(max_examples=int(os.environ.get("PROPERTY_EXAMPLES", "12")))
OPENING = [("write", seed) for seed in (1, 5, 7)]


@FEW
@given(history=steps(ANY, 6, 14), choices=st.lists(st.integers(0, 99), min_size=3, max_size=3))
def test_undo_then_redo_restores_the_state(new_room, history, choices):
    room = new_room()
    room.play(OPENING + history)
    for choice in choices:
        before = room.state()
        with suppress(UserError):
            if room.undo(choice % room.last_change + 1).changeset:
                assert room.undo().kept == []
        assert room.state() == before


@FEW
@given(history=steps(ANY, 6, 14))
def test_derived_fields_equal_a_computation_from_scratch(new_room, history):
    room = new_room()
    for step in OPENING + history:
        room.play([step])
        room.check_derived()


@FEW
@given(history=steps(ANY, 2, 8), edits=steps(DATED, 3, 8), number=st.integers(2, 5))
def test_no_edit_for_a_later_chapter_changes_an_earlier_ones_memory(new_room, history, edits, number):
    room = new_room()
    room.play(OPENING + history)
    before, last_change = room.memory_of(number), room.last_change
    room.play(edits, first=number + 1, last=8)
    assert room.memory_of(number) == before
    if room.last_change > last_change:
        room.undo(last_change + 1)
        assert room.memory_of(number) == before


@settings(FEW, max_examples=FEW.max_examples // 2)
@given(history=steps(DATED, 3, 8), seed=st.integers(0, 2**16))
def test_a_dream_rolled_back_ten_chapters_later_keeps_the_newer_facts(new_room, history, seed):
    room = new_room()
    room.play(OPENING + history)
    room.write(7, fact("Dee", "mark", "Dee is marked with amber."))
    room.write(8, fact("Dee", "sign", "Dee is marked with amber."))
    before = room.state()
    room.dream()
    dream, dreamt = room.last_change, room.state()
    tidied = {key for key in before if key[0] == "Entry" and before[key]["status"] != dreamt[key]["status"]}
    assert tidied
    for key in tidied:
        assert not (before[key]["pinned"] or before[key]["overruled"] or before[key]["origin"] == "person")
    for number in range(9, 19):
        room.play([("write", seed + number)], first=number, last=number)
    newer = {key: row for key, row in room.state().items() if key not in dreamt}
    holding = room.memory_of(19)[0]

    room.undo(dream)
    after = room.state()
    for key, row in newer.items():
        assert after[key] | {"succeeds": 0} == row | {"succeeds": 0}
    assert {key for key in holding if ("Entry", key) in newer} <= room.memory_of(19)[0].keys()
    assert {after[key]["status"] for key in tidied} == {Status.ACTIVE}
    room.check_derived()
