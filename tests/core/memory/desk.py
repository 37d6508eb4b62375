"""A workspace, driven by the calls that the chapter loop and the bot make. Each call is a transaction of its own."""

from contextlib import contextmanager
from types import SimpleNamespace

from sqlalchemy import select

from core.book.changesets import Actor, changing
from core.book.chapters import add_candidate, chapter_numbered, chapter_to_look_from, current_version
from core.book.scope import Book
from core.book.tables.entries import Entry
from core.book.tables.workspaces import Workspace
from core.book.timeline import holds_at
from core.context.chapter_prompts import Limits, draft_prompt
from core.memory.claims import ArcExtraction
from core.memory.promotion import make_current
from core.memory.recall import STORY_KINDS
from core.memory.recording import record
from core.memory.undo import changeset_numbered, rows_named, take_back
from core.tasks.queue import workload_of

ROOMY = Limits(window=128_000, context_tokens=12_000)


def fact(subject, attribute, text, **more):
    return {"subject": subject, "attribute": attribute, "text": text, "quote": text} | more


def thread(name, text, action="planted", weight=2):
    return {"name": name, "text": text, "quote": text, "action": action, "weight": weight}


def undo(book, number):
    """Take a change back in this one transaction, however large it is."""
    with changing(book, Actor(), "undo", number=number) as changes:
        take_back(changes, changeset_numbered(book, number), workload_of(book))
    rows = {name: rows_named(book, changes.state[name]) for name in ("reverted", "kept")}
    return SimpleNamespace(changeset=changes.changeset, **rows)


class Desk:
    def __init__(self, database, workspace_id="book", language="zh"):
        self.database, self.id = database, workspace_id
        with database.write() as tx:
            tx.add(Workspace(id=workspace_id, language=language, time_zone="UTC", changed_at=0, created_at=0))

    @contextmanager
    def reading(self):
        with self.database.read() as tx:
            yield Book(tx, self.id)

    @contextmanager
    def editing(self, reason="edit"):
        with self.database.write() as tx, changing(Book(tx, self.id), Actor(), reason) as changes:
            yield changes

    def write(self, number, *facts, text=None, read=True, **extraction):
        """The text is the claims' quotations, a paragraph each, unless it is given."""
        claims = [*facts, *extraction.get("events", ()), *extraction.get("threads", ())]
        text = text or "\n".join([*(claim["quote"] for claim in claims), "……"])
        with self.editing("write") as changes:
            chapter = chapter_numbered(changes.book, number)
            make_current(changes, chapter, add_candidate(changes.book, chapter, title="", text=text, origin="draft"))
            return self._record(changes, chapter, facts, extraction) if read else None

    def read(self, number, *facts, **extraction):
        with self.editing("read") as changes:
            return self._record(changes, chapter_numbered(changes.book, number), facts, extraction)

    @staticmethod
    def _record(changes, chapter, facts, extraction):
        cast = [{"name": name} for name in dict.fromkeys(one["subject"] for one in facts)]
        claimed = ArcExtraction.model_validate({"summary": "……", "entities": cast, "facts": facts} | extraction)
        return record(changes, chapter, current_version(changes.book, chapter), claimed)

    def edit(self, operation, wording, *arguments, chapter=None, **options):
        """Calls `operation(changes, entry, *arguments, [chapter])` on the newest entry with this wording."""
        with self.editing() as changes:
            place = [chapter_numbered(changes.book, chapter)] if chapter else []
            return operation(changes, changes.book.get(Entry, self.entry(wording).id), *arguments, *place, **options)

    def set(self, wording, **values):
        self.edit(lambda changes, entry: changes.update(entry, **values), wording)

    def chapter_id(self, number):
        with self.editing() as changes:
            return chapter_numbered(changes.book, number).id

    def entry(self, wording):
        with self.reading() as book:
            return book.first(select(Entry).where(Entry.text == wording).order_by(Entry.id.desc()))

    def known(self, number, kinds=STORY_KINDS):
        """What holds as the chapter opens."""
        with self.reading() as book:
            moment = chapter_to_look_from(book, number).opens
            return sorted(book.all(select(Entry.text).where(Entry.kind.in_(kinds), holds_at(moment))))

    @property
    def last_change(self):
        with self.reading() as book:
            return book.workspace.last_changeset_number

    def undo(self, number=None):
        with self.database.write() as tx:
            book = Book(tx, self.id)
            return undo(book, number or book.workspace.last_changeset_number)

    def prompt(self, number, plan="", limits=ROOMY):
        with self.reading() as book:
            return draft_prompt(book, chapter_to_look_from(book, number), plan, limits)

    def shown(self, number, plan="", limits=ROOMY):
        return "\n".join(message.content for message in self.prompt(number, plan, limits).messages)
