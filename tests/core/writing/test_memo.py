"""What a task keeps of its reading between steps never shows in a prompt."""

import shutil
from contextlib import closing

import pytest

from core.storage.database import Database
from core.workspaces.memo import Memo
from tests.benchmarks import cost_book
from tests.benchmarks.cost import write_chapters
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import Writer
from tests.standins.novelist import COOLDOWN, LANTERN, chapter_text


@pytest.mark.parametrize("secrets", [True, False])
def test_a_task_that_kept_nothing_builds_the_same_prompts(sqlite_url, tmp_path, monkeypatch, secrets):
    story, copy = Story("zh", 30), tmp_path / "copy.db"
    with closing(Database(sqlite_url)) as database:
        Writer(database, "book", story).write_up_to(22)
    shutil.copy(database.engine.url.database, copy)

    def prompts(url):
        with closing(Database(url)) as database, cost_book.Provider(story) as provider:
            chapters = write_chapters(database, story, story.scripts[22:25], provider, secrets)
            return [call.prompt for calls in chapters for call in calls]

    with_memo = prompts(sqlite_url)
    monkeypatch.setattr(Memo, "lend_to", lambda *_: None)
    assert len(with_memo) == 9 and with_memo == prompts(f"sqlite:///{copy}")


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
