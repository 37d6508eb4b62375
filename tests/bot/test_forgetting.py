"""What a person forgot does not return in other words, though the story may still move on."""

import pytest

from core.book.tables.entries import Kind
from core.memory import ledger
from tests.core.memory.conftest import lone_desk  # noqa: F401
from tests.core.memory.desk import fact, thread
from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long

AFRAID, PASSAGE = "林越从小怕水", "林越打小就不敢下河。"


@pytest.fixture
def desk(lone_desk):  # noqa: F811
    lone_desk.write(1, fact("林越", "弱点", AFRAID, quote=PASSAGE), text=f"{PASSAGE}\n林越绕开了桥。")
    lone_desk.edit(ledger.forget, AFRAID)
    return lone_desk


@pytest.mark.parametrize(
    "claim",
    [
        fact("林越", "弱点", "林越畏惧江河"),
        fact("林越", "恐惧", "林越自小就怕水"),
        fact("林越", "", "林越很怕水，从小如此", changed=True),
    ],
)
def test_a_later_chapter_does_not_restate_it_and_asks_only_once(desk, claim):
    assert len(desk.write(2, claim).conflicts) == 1
    assert desk.write(3, claim | {"text": claim["text"] + "啊"}).conflicts == []
    assert desk.known(4) == []


def test_nor_does_another_reading_of_its_passage(desk):
    event = {"subject": "林越", "text": "林越绕开了桥", "quote": "林越绕开了桥。"}
    desk.read(1, fact("林越", "性情", "林越畏惧江河", quote=PASSAGE, changed=True), events=[event])
    assert desk.known(2) == [] and desk.known(2, [Kind.PLOT]) == ["林越绕开了桥"]


def test_a_thread_does_not_return_under_another_name(desk):
    desk.write(2, threads=[thread("旧伞", "门口多了一把旧伞")])
    desk.edit(ledger.forget, "门口多了一把旧伞")
    desk.read(2, threads=[thread("来历不明的雨具", "不知是谁留下的") | {"quote": "门口多了一把旧伞"}])
    assert "雨具" not in desk.shown(3)


@pytest.mark.parametrize(
    "claim",
    [
        fact("林越", "弱点", "林越中毒后见不得光", changed=True),
        fact("林越", "水性", "林越不再怕水", changed=True),
        fact("林越", "来历", "林越从小在北境长大"),
        fact("陈默", "弱点", "陈默从小怕水"),
    ],
)
def test_the_story_moves_on_and_other_facts_are_recorded(desk, claim):
    desk.write(2, claim)
    assert desk.known(3) == [claim["text"]]


def test_somebody_wrongly_noted_as_dead_can_still_die(desk):
    def dies(number, value, changed):
        state = {"who": "陈默", "name": "生死", "value": value, "quote": "陈默倒下了。", "changed": changed}
        desk.write(number, text="陈默倒下了。", sheets={"states": [state]})

    dies(2, "已死", True)
    desk.edit(ledger.forget, "已死")
    dies(3, "死亡", False)
    dies(4, "已死", True)
    assert (desk.known(4), desk.known(5)) == ([], ["已死"])


@pytest.mark.parametrize(("command", "returns"), [("/decline", False), ("/accept", True)])
def test_the_extractor_is_told_and_a_person_has_the_last_word(room, command, returns):
    chat = room.book(1)
    chat.say("/forget " + chat.say("/memory 桐油").entry("桐油"))
    claim = fact("沈舟", "灯油", "沈舟点灯用的是桐子榨的油")
    room.novelist.script("draft", chapter_text(2, claim["quote"], length=300))
    room.novelist.script("extract", {"summary": "……", "facts": [claim]})
    shown = chat.say("/write")
    assert "桐油" in room.novelist.prompts["extract"][-1].partition("作者删掉的记录")[2]
    assert "作者删掉的记录" not in room.novelist.prompts["draft"][-1] and "已经忘掉的" in shown
    reply = chat.say(next(one.command for one, _ in shown.buttons if one.command.startswith(command)))
    assert not any(one.command.startswith("/revise") for one, _ in reply.buttons)
    chat.say("/write 3 沈舟添灯油")
    assert ("灯油：沈舟点灯用的是桐子" in room.novelist.prompts["draft"][-1]) == returns
