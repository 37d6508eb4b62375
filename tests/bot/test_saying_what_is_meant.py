"""Cards say what a tap will do, and a writer's count, no or request for every place is honoured."""

import gc

import pytest

from bot.actions import Mutation
from bot.commands.table import COMMANDS
from bot.locales import PHRASES
from core.agents.brainstorm.counting import count_wished
from core.agents.brainstorm.task import Brainstorm
from tests.bot.revising.shelf import manuscript, stocked
from tests.bot.revising.test_passages import prose
from tests.bot.test_brainstorm import asked, offer
from tests.standins.novelist import calling

NAMES = ("祁望山", "骆小满", "陶菊荪", "顾三娘", "钱万川", "赵鹤年", "陆冬姑")


def offering(room, chat, *commands):
    room.novelist.script("talk", calling("answer", text="看你。", offers=list(commands)))
    return chat.say("你看怎么办才好呢")


@pytest.mark.parametrize(
    ("brief", "count"),
    [
        ("给掌柜起5个名字", 5),
        ("简介和标签也来一份，150字以内", 1),
        ("想十二个女主的名字", 12),
        ("three short titles", 3),
        ("第二个再狠一点", None),
        ("照第十二个，再狠些", None),
        ("要三个字的名字", None),
        ("给一个老头起个名字", None),
        ("chapter 3 titles, two word names", None),
    ],
)
def test_the_count_in_a_brief(brief, count):
    assert count_wished(brief) == count


def test_a_brainstorm_shows_as_many_as_were_asked_for_or_says_so(room):
    chat = room.book(1)
    offer(room, *NAMES)
    shown = chat.say("/脑暴 名字 起5个名字")
    assert "5. 钱万川" in shown and "赵鹤年" not in shown
    room.novelist.script("talk", calling("brainstorm", kind="blurb", brief="别剧透", count=1))
    offer(room, "渡口有人等船。", "河上起了雾。")
    assert "河上起了雾" not in chat.say("介绍文字也整一下呗") and "写1版简介" in asked(room)
    offer(room, "烧船", "凿船")
    assert "你要 3 个，这一批是 2 个" in chat.say("/脑暴 点子 来三个")
    assert set(Brainstorm.model_fields) == {"choices"}


def test_an_offer_is_described_by_its_button_and_by_what_it_resolves_to(room):
    chat = room.book(1)
    offer(room, *NAMES[:2])
    keep = chat.say("/脑暴 名字").buttons[1][0].command
    for _ in range(2):  # the first offer's own button is no description
        shown = offering(room, chat, keep, "/采用 1v1", "/替换 2 未完")
        assert "用第2个：留下“骆小满”" in shown and "给几个选项" not in shown
    assert "换成第1版" in shown and "记作还没写完" in shown
    chat.say("/记住 对岸有塔")
    undo = chat.say("/history").buttons[0][0].command
    confirm = chat.say("/查找 风灯 => 马灯").buttons[-2][0].command
    shown = offering(room, chat, undo, confirm, "/撤销 C999")
    assert "对岸有塔" in shown and "把“风灯”都换成“马灯”" in shown and "数出" not in shown


def test_every_change_that_a_commands_help_does_not_describe_has_words_of_its_own():
    main = {command.action for command in COMMANDS}
    ours = [one for one in gc.get_objects() if type(one) is Mutation and one.function.__module__.startswith("bot.")]
    assert not [one.name for one in ours if one not in main and f"does.{one.name}" not in PHRASES.phrases["zh"]]


def test_a_fourth_offer_is_refused_and_not_dropped(room):
    chat = room.book(1)
    room.novelist.script("talk", calling("answer", text="点第4项", offers=["/read 1"] * 3 + ["/export"]), "好的。")
    assert "第4项" not in chat.say("你看怎么办才好呢") and "至多 3 条" in room.novelist.prompts["talk"][-1]


def test_a_renamings_preview_leads_to_every_place(room):
    chat = room.book(2)
    places = chat.click(chat.say("/改名 沈舟 沈砚"), "逐处查看")
    assert "【沈舟】" in places and "第1章 第1段" in places


@pytest.mark.parametrize("no", ["算了", "那别删了"])
def test_a_no_withdraws_a_held_cut(room, no):
    chat = stocked(room, [text := "\n".join(prose(100, seed) for seed in range(6))])
    held = chat.say("/revise 1 ¶2-5 删掉")
    assert "书还没有动：修改" in held and "已完成" not in held
    before = chat.say("/versions 1").text
    chat.say("/use 1v2")
    assert "不用第2版" in chat.say(no) and manuscript(room, chat) == {1: text}
    assert chat.say("/versions 1").text != before


def test_a_chapter_is_not_its_own_style_sample(room):
    chat = stocked(room, ["\n".join(prose(100, (n, seed)) for seed in range(6)) for n in range(2)])
    chat.say("/style 1")
    for number in (1, 2):
        room.novelist.script("draft", prose(100, 99))
        chat.say(f"/revise {number} ¶2 润色")
    assert ["例文：" in prompt for prompt in room.novelist.prompts["draft"][-2:]] == [False, True]
