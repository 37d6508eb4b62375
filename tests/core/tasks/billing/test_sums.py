"""A sum of money in a request is its cap, or gets a question."""

import pytest

from bot.sums import doubts_in, take_cap
from core.tasks.billing.amounts import Amount
from tests.bot.schedules.conftest import Night
from tests.bot.team.conftest import mention
from tests.core.tasks.billing.conftest import priced, total
from tests.standins.novelist import running

pytestmark = pytest.mark.long

STOPPED, ASKED = "这一批的预算用到头了", "是花费上限，还是剧情"


@pytest.mark.parametrize(
    "typed",
    [
        "/write 2-3，最多0.01块！",
        "/write 2-3 多写对话\n最多0.01块",
        "/write 2-3 别花超过0.01块",
        "/write 2-3 封顶0.01块",
        "/写 2-3（预算一分钱）",
        "写第2章，顶多零点零一元~",
        "写下一章\n0.01块以内",
        "/write next 2, don't spend more than 0.01 yuan!",
        "/rewrite 1 节奏快一点，最多0.01块",
        "/revise 1 结尾再冷一点，最多0.01块",
        "/draw 1 最多0.01块",
        "/review 1 最多0.01块",
        "/resume 最多0.01块",
    ],
)
def test_a_cap_holds_however_it_is_typed(open_priced, typed):
    room = open_priced()
    chat = room.book(1)
    before, shown = total(room), chat.say(typed)
    assert "这一批最多花 ¥0.01" in shown and STOPPED in shown and total(room) == before


@pytest.mark.parametrize(
    ("text", "money"),
    [
        ("手头就剩2块钱了", 2),
        ("2-3 五块", 5),
        ("2-3 花个三块差不多了", 3),
        ("最多2块👍", 2),
        ("预算大概20", 20),
        ("他身上最多20块", 20),
        ("“最多2块”", 2),
        ("别超过十几块", None),
        ("两三块钱就行", None),
        ("keep it under $3", 3),
        ("he has at most 20 dollars on him", 20),
        ("five bucks tops", 5),
        ("no more than fifty cents", None),
        ("a dollar will do", None),
        ("€5", None),
        ("最多一毛五", None),
        ("最多俩块钱", None),
        ("五角以内", 0.5),
        ("最多5 多写对话", 5),
        ("try to spend about 4", 4),
        ("给你30万token", None),
    ],
)
def test_a_sum_that_is_not_plainly_a_cap_is_in_doubt(text, money):
    cap, rest = take_cap(text)
    assert not cap and [doubt.amount.money for doubt in doubts_in(rest)] == [money]


@pytest.mark.parametrize(
    "text",
    [
        "他搬起一块石头",
        "两人坐在一块，谁也不说话",
        "掀起衣裳一角",
        "他连砍三刀",
        "最多三块灵石",
        "一块儿过河",
        "字数上限3000",
        "最多3000 字",
        "花了三天才到",
        "把“船钱三块，少一分不渡”改得硬一点",
        "把“他说，最多20块，再多没有”删掉",
        "they spend 3 days at sea, and it costs one man his life",
    ],
)
def test_what_is_no_sum_or_is_quoted_is_left_alone(text):
    assert take_cap(text) == (Amount(), text) and not doubts_in(text)


def test_a_doubt_is_asked_about_and_either_answer_is_kept(open_priced):
    room = open_priced()
    chat = room.book(1)
    before, asked = total(room), chat.say("/write 2-3 多写对话，手头只剩0.01块了")
    assert ASKED in asked and total(room) == before
    assert STOPPED in chat.click(asked, "上限 ¥0.01") and total(room) == before
    chat.say("/cancel")
    asked = chat.say("/write 2 他捡到20块钱，最多50块")
    shown = chat.click(asked, "是剧情")
    assert "最多花 ¥50" in shown and "第2章记下了" in shown
    prompt = room.novelist.prompts["draft"][-1]
    assert "他捡到20块钱" in prompt and "50块" not in prompt and "sums are" not in prompt


def test_a_schedule_asks_when_it_is_set_and_not_in_the_night(open_priced):
    night = Night(open_priced())
    chat = night.book()
    assert "最多花 ¥0.50" in chat.say("明晚写两章，多写对话\n封顶五毛！")
    asked = chat.say("今晚写一章，船钱涨到3块")
    assert ASKED in asked and "每章的要求：船钱涨到3块\n" in chat.click(asked, "是剧情")
    night.at("07 22:00", chat)
    assert "写好了 1 章" in night.at("08 08:00", chat) and "船钱涨到3块" in night.room.novelist.prompts["draft"][-1]


def test_a_sum_that_the_model_leaves_out_of_plain_words_is_put_back(open_priced):
    room = open_priced()
    chat = room.book(1)
    for said, told in (("来两章吧，别花超过0.01块", STOPPED), ("来两章吧，我兜里就0.01块", ASKED)):
        room.novelist.script("talk", running("/write next 2"))
        offer = chat.say(said)
        assert told in chat.click(offer, offer.buttons[0][0].label) and room.novelist.purposes.count("draft") == 1
        chat.say("/cancel")
    room.novelist.script("talk", "好的，我会注意。")
    assert "这个上限管什么" in chat.say("省着点，最多5块")


def test_a_cap_alone_is_asked_about(open_priced):
    chat = open_priced().book(1)
    assert "每天上限 ¥5" in chat.click(chat.say("最多5块"), "每天")


@pytest.mark.parametrize("later", ["/steer 最多0.01块", "/write 2-3 最多0.01块", "/resume 最多0.01块"])
@pytest.mark.parametrize("first", ["/write 2-3", "/write 2-3 最多50块"])
def test_a_cap_given_later_holds_for_the_run_under_way(open_priced, first, later):
    room = open_priced()
    chat = room.book(1)
    before = total(room)
    chat.say(first, work=False)
    shown = chat.say(later)
    assert "最多花 ¥0.01" in shown and STOPPED in shown and total(room) == before


def test_asking_again_raises_no_cap(open_priced):
    room = open_priced()
    chat = room.book(1)
    chat.say("/write 2-3 最多0.01块")
    assert STOPPED in chat.say("/write 2-3 最多50块") and room.novelist.purposes.count("draft") == 1


def test_a_cap_goes_with_a_button_and_with_a_proposal(open_priced):
    room = open_priced()
    chat = room.book(1, "group", is_group=True)
    before = total(room)
    assert STOPPED in chat.click(chat.say("/write 1 最多0.01块"), "重写第1章")
    chat.say("/cancel")
    chat.say("/role @wu 读者", mentions=mention("wu"))
    chat.say("/write 2 最多0.01块！", "wu")
    chat.say("/role @wu 作者", mentions=mention("wu"))  # or the card is withheld from the group
    assert STOPPED in chat.say("/proposal accept P1") and total(room) == before


@pytest.mark.parametrize("typed", ["/write", "/write 2-3", "/rewrite 1", "/draw 1"])
def test_a_first_card_says_that_there_is_no_cap(room, typed):
    assert "没有单独设花费上限" in room.book(1).say(typed, work=False)


@pytest.mark.parametrize(
    ("currency", "typed", "told"), [("USD", "at most 14.5 yuan", "$2."), ("CNY", "at most $2", "¥14.50")]
)
def test_a_cap_in_another_currency_is_converted(open_priced, currency, typed, told):
    chat = open_priced(lambda room: priced(room, money={"currency": currency})).book(1)
    chat.say("/language en")
    assert f"stops at {told}" in chat.say(f"/write {typed}", work=False).text.replace(",", ".")
