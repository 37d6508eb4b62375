"""Tasks that a release stored load into today's models, and run if they were left unfinished."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.task_kinds import KINDS
from core.agents.payloads import Remembered
from core.book.tables.manuscript import Chapter, Version
from core.tasks.tables import ModelCall, Task
from core.text.strings import paragraphs_of
from tests.released.test_stored import RELEASES

# A task whose prompts were dropped never runs again.
UNPRUNED_STEPS = """
    SELECT kind, name, output FROM steps JOIN tasks ON tasks.id = task_id WHERE task_id NOT IN
    (SELECT task_id FROM steps JOIN model_calls ON steps.id = step_id WHERE prompt IS NULL)
"""


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_stored_arguments_and_outputs_load_with_nothing_lost(release, tmp_path):
    (path := tmp_path / "released.db").write_bytes(gzip.decompress((release / "inkroom.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        tasks = database.execute("SELECT kind, arguments FROM tasks").fetchall()
        steps = database.execute(UNPRUNED_STEPS).fetchall()
    rows = [(KINDS[kind].arguments, json.loads(text)) for kind, text in tasks]
    rows += [(KINDS[kind].step(name).output, json.loads(text)) for kind, name, text in steps if text != "{}"]
    assert len(rows) > len(tasks) > 0
    for model, row in rows:
        if model is Remembered:
            row.pop("unproven", None)  # nothing reads it any more
        loaded = json.loads(json.dumps(model.model_validate(row).stored()))
        assert loaded.keys() == row.keys() and is_within(row, loaded), model


def is_within(old, new):
    if isinstance(old, dict):
        return all(is_within(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(is_within, old, new)) if isinstance(old, list) else old == new


def run_stored(room, kind, arguments, *, of_chapter=False):
    """Store a task as plain JSON, made from chapter 1's version, run it, and return its status and problem."""
    with room.database.write() as tx:
        version = tx.scalar(
            select(Version).join(Chapter, Chapter.current_version_id == Version.id).where(Chapter.number == 1)
        )
        task = Task(workspace_id=version.workspace_id, kind=kind, lane=KINDS[kind].lane, audience=[], created_at=0)
        task.arguments, task.chapter_id = arguments(version), version.chapter_id if of_chapter else None
        tx.add(task)
    room.work()
    with room.database.read() as tx:
        return tuple(tx.execute(select(Task.status, Task.problem).where(Task.id == task.id)).one())


def edits(version):
    finding = {"quotation": paragraphs_of(version.text)[0], "paragraph": 0, "problem": "再冷一点"}
    return {"instruction": "再冷一点", "edits": [{"chapter": version.chapter_id, "findings": [finding]}]}


# As 0.1.0 wrote them, and whether the task belongs to a chapter.
UNFINISHED = {
    "chapter": (lambda version: {"instruction": "", "replaces": version.id, "steering": ["多写雨"]}, True),
    "drawing": (lambda version: {"instruction": "", "replaces": version.id, "count": 1}, True),
    "revision": (edits, True),
    "patch": (lambda version: edits(version) | {"plans": []}, False),
    "review": (lambda version: {"version": version.id}, False),
    "tracing": (lambda version: {"statement": "沈舟不会游泳"}, False),
    "export": (lambda version: {"format": "txt", "range": [1, 1]}, False),
    "dream": (lambda version: {}, False),
}


@pytest.mark.parametrize("kind", UNFINISHED)
def test_an_unfinished_task_runs(room, kind):
    room.book(chapters=1)
    if kind in ("revision", "patch"):
        room.novelist.script("repair", {"patches": [{"paragraph": 1, "text": "雨下了一夜，沈舟没有合眼。"}]})
    arguments, of_chapter = UNFINISHED[kind]
    assert run_stored(room, kind, arguments, of_chapter=of_chapter) == ("completed", None)


@pytest.mark.parametrize(("stored", "is_told"), [({}, False), ({"sees_secrets": True}, True)])
def test_a_question_is_answered_from_secrets_only_if_it_says_so(room, stored, is_told):
    room.book(chapters=1).say("/secret 9 沈舟是细作；关键词：细作")
    room.novelist.script("reply", {"answer": ""})
    assert run_stored(room, "question", lambda _: {"question": "沈舟是什么人"} | stored) == ("completed", None)
    with room.database.read() as tx:
        [prompt] = tx.scalars(select(ModelCall.prompt).where(ModelCall.purpose == "ask"))
    assert ("细作" in str(prompt)) == is_told
