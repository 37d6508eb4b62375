"""A chapter can close only a thread that its reader is shown."""

import pytest

from tests.core.memory.serial import write
from tests.standins.novelist import filler

pytestmark = pytest.mark.long

BOX = "井底有只铁盒，谁也打不开。"


@pytest.mark.parametrize(("others", "answer"), [(12, "那东西原来塞满棉花。"), (48, "他掏出铁盒里的棉花。")])
def test_a_thread_that_is_neither_due_nor_recent_is_closed_by_the_chapter_that_answers_it(room, others, answer):
    chat = room.book()
    write(room, chat, BOX, "初一", {}, threads=[{"name": "井底铁盒", "text": BOX, "quote": BOX, "weight": 1}])
    for batch in range(others // 4):
        lines = [filler(14, (batch, at))[0] for at in range(4)]
        threads = [{"name": line[:5], "text": line, "quote": line} for line in lines]
        write(room, chat, "\n".join(lines), "后来", {}, threads=threads)

    def reading(prompt):
        paid = {"name": "井底铁盒", "action": "paid", "text": "盒里塞满棉花", "quote": answer}
        return {"summary": "……", "threads": [paid] if "井底铁盒" in prompt else []}

    room.novelist.scripted.clear()
    room.novelist.script("draft", "\n\n".join([answer, *filler(290, answer)]))
    room.novelist.script("extract", reading)
    assert "盒里塞满棉花" in chat.say("/write")
