"""A prompt depends only on the book as it stands, so a restarted task finds the answer that it paid for."""

import shutil
from contextlib import closing, suppress

import pytest
from sqlalchemy import select

from core.book.changesets import Actor, changing
from core.book.chapters import chapter_numbered
from core.book.scope import Book
from core.book.tables.entries import LATEST, Kind, Origin
from core.book.tables.history import Changeset
from core.db.database import Database
from core.llm.interface import Stopped
from core.memory import entities
from core.memory.ledger import add_entry
from core.memory.recall import states_of
from core.tasks.runner import Runner
from core.tasks.step_context import StepContext
from tests.benchmarks import cost_book
from tests.benchmarks.cost import write_chapters
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import Writer
from tests.standins.novelist import COOLDOWN, LANTERN, chapter_text

pytestmark = pytest.mark.long


@pytest.mark.parametrize("secrets", [True, False])
def test_a_task_restarted_at_every_step_builds_the_same_prompts(sqlite_url, tmp_path, monkeypatch, secrets):
    story, copy = Story("zh", 30), tmp_path / "copy.db"
    with closing(Database(sqlite_url)) as database:
        Writer(database, "book", story).write_up_to(22)
    shutil.copy(database.engine.url.database, copy)

    def prompts(url):
        with closing(Database(url)) as database, cost_book.Provider(story) as provider:
            chapters = write_chapters(database, story, story.scripts[22:25], provider, secrets)
            return [call.prompt for calls in chapters for call in calls]

    unbroken = prompts(sqlite_url)
    ask, run, stopped = StepContext._routed, Runner.run, set()

    def stopping_once_paid(job, *arguments):
        ask(job, *arguments)
        stopped.add(job.step.id)
        raise Stopped

    def restarting(runner, task_id):
        for _ in range(8):
            with suppress(Stopped):
                run(runner, task_id)

    monkeypatch.setattr(StepContext, "_routed", stopping_once_paid)
    monkeypatch.setattr(Runner, "run", restarting)
    # A prompt that differed after a restart would not find its paid answer, and would be sent a second time.
    assert prompts(f"sqlite:///{copy}") == unbroken
    assert len(stopped) == len(unbroken) == (11 if secrets else 9)  # two of the drafts are sifted first


@pytest.mark.parametrize(("during", "later"), [("draft", "review"), ("review", "extract")])
def test_a_correction_made_during_one_call_reaches_the_next(any_room, during, later):
    chat, novelist = any_room.book(1), any_room.novelist
    entry, draft = chat.say("/memory 风灯").entry("风灯烧桐油"), chapter_text(2, LANTERN, COOLDOWN, length=300)

    def correct(prompt):
        assert "风灯烧桐油" in prompt
        chat.post(f"/memory edit {entry} 风灯烧鲸油")
        return draft if during == "draft" else {"findings": []}

    novelist.script(during, correct)
    novelist.script("draft", draft)
    assert "第2章记下了" in chat.say("/write 2 写一写风灯")
    assert "风灯烧鲸油" in novelist.prompts[later][-1] and "风灯烧桐油" not in novelist.prompts[later][-1]


def test_a_state_is_the_same_whoever_else_is_asked_for(room):
    room.book(1)
    with room.database.write() as tx:
        book = Book(tx, tx.scalars(select(Changeset.workspace_id)).first())
        with changing(book, Actor(), "edit") as changes:
            first = entities.ensure_entity(book, "甲某", "person")
            entities.add_alias(changes, first, "乙某", None)

            def tell(number, text, **fields):
                fields |= {"entity_id": first.id, "chapter_id": chapter_numbered(book, number).id}
                return add_entry(changes, Kind.CHARACTER, text, Origin.EXTRACTION, **fields)

            tell(3, "乙某不怕水了", details={"line": tell(2, "甲某怕水").number})
            for name, number, count in (("甲某", 3, 3), ("乙某", 2, 10)):
                for at in range(count):
                    tell(number, f"{name}的第{at}件事", attribute=f"{name}{at}")
            second, _ = entities.split(changes, entities.find_alias(book, "乙某"))
        alone, together = (
            states_of(book, dict.fromkeys(ids, 2), LATEST) for ids in ([second.id], [first.id, second.id])
        )
    assert alone[second.id] == together[second.id]
