"""Roundabout ways to what is hidden from a reader, and books in which a visible row refers to a hidden one."""

import os
import re
from pathlib import Path

import pytest

from bot.locales import Translator
from bot.views.view import View
from bot.workbench import memory, story
from bot.workbench.context import ViewContext, ViewQuery
from core.book import directory
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Role
from tests.bot.team.conftest import mention
from tests.core.agents.research.conftest import Library
from tests.standins.novelist import LANTERN, chapter_text, fact

pytestmark = pytest.mark.long


@pytest.fixture
def writers(room):
    """A group with one chapter and no reader yet. Its owner has the book in private too."""
    group = room.book(1, "group", is_group=True)
    room.chat("lin").say("/read 1")
    return group


def add_reader(group):
    group.say("/role @zhou 读者", mentions=mention("zhou"))


def write_second(room, chat, *facts):
    room.novelist.script("draft", chapter_text(2, *dict.fromkeys(one["quote"] for one in facts), length=300))
    people = [{"name": one["subject"]} for one in facts]
    room.novelist.script("extract", {"summary": "第二夜。", "entities": people, "facts": list(facts)})
    return chat.say("/write 2")


def on_the_page(room, view, **asked):
    with room.database.read() as tx:
        book = Book(tx, tx.get_one(Chat, "test:app:group").workspace_id).visible_to(Audience.READER)
        person = directory.person_for(tx, "test", "app", "zhou")
        context = ViewContext(View(tx, book, Translator("zh")), room.settings, person, Role.READER, "")
        return view(context, ViewQuery(**asked))


@pytest.mark.parametrize("joining", ["merge", "alias"])
def test_a_writers_word_that_two_people_are_one_unmasks_nobody(any_room, joining):
    group = any_room.book(1, "group", is_group=True)
    if joining == "alias":
        group.say("/alias 林晚 蒙面女子")
    write_second(
        any_room,
        group,
        fact("林晚", "衣着", "林晚穿白衣", "林晚穿着一身白衣上了船。"),
        fact("蒙面女子", "兵器", "蒙面女子使双刀", "蒙面女子亮出了双刀。"),
        fact("蒙面女子", "惯用手", "是左撇子", "她用左手接过了船桨。"),
    )
    if joining == "merge":
        group.say("/merge 蒙面女子 林晚")
    assert "双刀" in (whole := group.say("/memory 林晚")) and "左撇子" in whole
    add_reader(group)
    for shown in (group.say("/memory 林晚", "zhou"), group.say("/sheet 林晚", "zhou")):
        assert "白衣" in shown and not re.search("双刀|左撇子|蒙面", shown.text)
    assert not re.search("双刀|左撇子|蒙面", str(on_the_page(any_room, story.sheets)))


def test_an_answer_does_not_show_when_a_hidden_entry_takes_over(room, writers):
    cited = writers.written.entry("风灯烧桐油")
    writers.say(f"/memory edit {cited} 从第5章起 风灯改给敌营打暗号")
    add_reader(writers)
    room.novelist.script("reply", {"answer": "烧桐油。", "sources": [{"id": cited}]})
    assert "第1章起" in (shown := writers.say("/ask 沈舟的灯烧什么", "zhou")) and "第4章" not in shown


def test_accepting_no_proposal_in_particular_lists_no_private_one(room, writers):
    writers.say("/help", "wu"), writers.say("/status", "wu")
    add_reader(writers)
    theirs = room.chat("wu")
    theirs.say("/read 1", "wu")
    for title in ("细作沈舟", "敌营来客"):
        assert "P" in theirs.say(f"/rename {title}", "wu")
    for verb in ("accept", "decline"):
        shown = writers.say(f"/proposal {verb}")
        assert "细作" not in shown
    writers.click(shown, "私聊发我")
    assert "细作" in room.chat("lin").news()


def test_what_the_bot_said_among_writers_is_not_in_a_later_readers_log(room):
    group = room.chat("group", True)
    assert "细作" in group.say("/new 渡口 摆渡人其实是敌营的细作")
    assert "祁七" in group.say("/alias 祁七 敌营的上线")
    add_reader(group)
    assert not re.search("细作|祁七", group.say("/chatlog", "zhou").text + group.say("/chatlog p2", "zhou").text)
    group.say("你怎么看这本书", "zhou")
    assert not re.search("细作|祁七", room.novelist.prompts["talk"][-1])


def test_a_budget_card_names_no_private_question(room, writers, tmp_path):
    library = Library(Path(os.environ["INKROOM_HOME"]), tmp_path / "calls", "")
    library.offer(lib=library.stdio)
    add_reader(writers)
    own = room.chat("lin")
    for line in ("/research enable lib", "/budget book 1 tokens", "/research 细作怎么传信"):
        own.say(line)
    shown = writers.say("/budget day 900000 tokens")
    assert "细作" not in shown
    writers.click(shown, "私聊发我")
    assert "细作" in room.chat("lin").news()


def test_a_quoted_card_from_before_the_reader_reaches_no_draft(room, writers):
    card = writers.say("/outline 5")
    assert "第5位客人" in card
    add_reader(writers)
    writers.say("/write 2", quoted_text=card.text)
    assert "第5位客人" not in room.novelist.prompts["draft"][-1]


def test_a_shown_entry_opens_without_its_quotation_from_an_older_version(room, writers):
    label = writers.written.entry("风灯烧桐油")
    writers.say(f"/memory edit {label} 沈舟的风灯烧鲸油")
    writers.say("/replace 1 " + "沈舟撑船过了河，一夜无话。" * 30)
    writers.say(f"/restore {label}")
    assert "读者现在看得到" in writers.say(f"/secret {label} show")
    add_reader(writers)
    for user in ("zhou", "lin"):
        assert "鲸油" in (shown := writers.say(f"/memory {label}", user)) and LANTERN not in shown
    assert "鲸油" in (shown := writers.say("/sheet sources 沈舟", "zhou")) and LANTERN not in shown
    assert LANTERN in room.chat("lin").say("/sheet sources 沈舟")


def test_a_conflict_with_a_hidden_entry_is_hidden(room, writers):
    hidden = writers.say("/memory 沈舟").entry("三十岁")
    visible = write_second(room, writers, fact("沈舟", "年纪", "沈舟四十岁", "沈舟今年四十。")).entry("四十岁")
    room.novelist.script("comparison", {"duplicates": [], "contradictions": [{"one": hidden, "other": visible}]})
    assert "发现 1 处矛盾" in writers.say("/dream")
    add_reader(writers)
    shown = writers.say(f"/memory {visible}", "zhou")
    assert "今年四十" in shown and not any(button.command.startswith("/accept") for button, _ in shown.buttons)
    unflagged = writers.written.entry("风灯烧桐油")
    for verb in ("accept", "decline"):
        flagged, plain = (writers.say(f"/{verb} {one}", "zhou").text.replace(one, "") for one in (visible, unflagged))
        assert flagged == plain
    assert on_the_page(room, memory.conflicts)["total"] == 0


def test_a_book_is_not_copied_where_its_readers_would_become_writers(room, writers):
    add_reader(writers)
    assert "请私聊我" in writers.say("/template 渡口 人物")
    assert "渡口" in writers.say("/contents", "zhou")
    assert "请私聊我" not in room.chat("lin").say("/template 渡口 人物")


def test_a_memory_worded_with_hidden_knowledge_shows_a_reader_only_the_chapters_words(room):
    chat, told, paid = room.book(is_group=True), "蒙面人推开了船舱的门。", "蒙面人只剩五两银子。"
    lines = {"who": "蒙面人", "quote": told, "mode": "now"}
    claims = {
        "entities": [{"name": "蒙面人"}],
        "facts": [fact("蒙面人", "生父的去向", "蒙面人，也就是生父，进了船舱", told)],
        "events": [{"text": "生父蒙面进了船舱", "quote": told, "subject": "蒙面人"}],
        "threads": [{"name": "生父之谜", "action": "planted", "text": "蒙面人何时承认是生父", "quote": told}],
        "time": {"text": "生父归来的那一夜", "quote": told},
        "sheets": {
            "states": [lines | {"name": "位置", "value": "船舱"}, lines | {"name": "身份", "value": "她的生父"}],
            "amounts": [
                lines | {"name": "银子", "op": "total", "amount": "5", "unit": "两", "why": "生父", "quote": paid}
            ],
            "knowledge": [lines | {"op": "learns", "secret": "自己是生父"}],
            "deadlines": [lines | {"name": "生父相认", "op": "set", "due": "生父寿辰", "in_days": 3}],
        },
    }
    room.novelist.script("draft", chapter_text(1, told, paid, length=300))
    room.novelist.script("extract", {"summary": "有人上船。"} | claims)
    chat.say("/write 1")
    assert "生父" in chat.say("/memory 蒙面人")
    chat.say("/role 新成员 读者")
    room.novelist.script("reply", {"answer": "不知道。"})
    asked = (
        "/sheet 蒙面人",
        "/memory 蒙面人",
        "/memory",
        "/threads",
        "/sheet sources 蒙面人",
        "/ask 蒙面人推开了什么门",
    )
    shown = [chat.say(one, "mei").text for one in asked]
    assert "位置：船舱" in shown[0] and "5两" in shown[0] and told in shown[3]
    assert told in shown[1] and "生父" not in "".join(shown + room.novelist.prompts["reply"])
    assert told not in chat.say("/memory 生父", "mei")
