"""The writer's guides, sent line by line to the rehearsal model."""

import re

import pytest
from sqlalchemy import select

from bot.agent.task import TALK
from bot.inbound import Mention
from core.tasks.messages.tables import InboxStatus
from core.tasks.tables import Task, TaskStatus
from tests.product import CHECKOUT
from tests.room import open_room

pytestmark = pytest.mark.process


@pytest.mark.parametrize("page", ["guide.zh.md", "guide.md"])
def test_every_line_of_the_guide_is_obeyed_with_no_model_to_understand_it(sqlite_url, page):
    blocks = re.findall(r"```text\n(.*?)```", (CHECKOUT / "docs" / page).read_text(encoding="utf-8"), re.S)
    lines = "".join(blocks).splitlines()
    assert len(lines) > 30
    with open_room(sqlite_url, settings=lambda _: {"model": {"rehearsal_seconds": 0}}) as room:
        chat = room.chat(is_group=True)
        for line in lines:
            shown = chat.say(line, mentions=tuple(Mention(user=one, name=one) for one in re.findall(r"@(\w+)", line)))
            print(">>>", line, "\n", shown.text[:160])
            assert chat.status == InboxStatus.DONE and shown.cards, (line, shown)
            with room.database.read() as tx:
                astray = (Task.kind == TALK.name) | Task.status.in_((TaskStatus.FAILED, TaskStatus.WAITING))
                assert not tx.scalar(select(Task.id).where(astray)), (line, shown)
