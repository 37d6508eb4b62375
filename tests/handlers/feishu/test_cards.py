"""What people are shown, through the real SDK and the stand-in's checks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards import Button, Card, Document, Form, Item, Link, Progress, Stage, Text
from handlers.feishu.locales import say

TABLE = "| 人物 | 结局 |\n|---|---|\n| 阿渡 | 未知 |"
HOSTILE = "\n\n".join(
    [
        '<at id=all></at> <at user_id="all"></at> <at id=nobody></at> <font color=red>红</font>',
        "![图](https://example.com/a.png) [点我](https://example.com) **粗** _斜_ ~~删~~ `码` &#60; &amp; {name} \\",
        "# 标题\n- 列表\n1. 编号\n> 引用\n===",
        "    缩进",
        "---",
        "```\n代码\n```",
        *[TABLE] * 7,
    ]
)


def chapter(paragraphs):
    return "\n\n".join(f"第{n}段。" + "雾从河面上升起来，摆渡人数了数船上的影子。" * 4 for n in range(paragraphs))


def card(*blocks, **fields):
    return Card(**{"language": "zh", "title": "渡口", "blocks": blocks} | fields)


def items(count, text="他左手有疤"):
    labels = ("修改", "置顶", "忘掉")
    return [
        Item(text=f"#{n} {text}", note="第一章", buttons=[Button(label=x, command=f"/{x} {n}") for x in labels])
        for n in range(count)
    ]


@pytest.mark.parametrize("style", ["body", "heading", "note", "quote"])
def test_hostile_text_is_shown_as_written(feishu, show, style):
    text = HOSTILE.replace("    缩进", "缩进") if style == "heading" else HOSTILE
    [message] = show(feishu.group(), card(Text(text=text, style=style), title=""))
    assert (message.text, message.live_markup) == (text, [])


@pytest.mark.parametrize("plain", [False, True])
def test_hostile_text_takes_no_effect_anywhere(feishu, show, plain):
    button = Button(label=HOSTILE, command=HOSTILE)
    everything = card(
        Item(text=HOSTILE, note=HOSTILE, buttons=[button]),
        Progress(stages=[Stage(label=HOSTILE, state="failed")]),
        Form(label=HOSTILE, value=HOSTILE, submit=HOSTILE, command="/x", hint=HOSTILE),
        Document(file_name="../" + HOSTILE, text=HOSTILE),
        title=HOSTILE,
        buttons=[button],
    )
    messages = show(feishu.group(), everything, plain=plain)
    assert "阿渡" in messages[0].text
    assert [markup for message in messages for markup in message.live_markup] == []
    assert not any("/" in message.file.name for message in messages if message.file)


@given(
    text=st.lists(st.sampled_from([*"<>*_[]()!#:\\`~|&;-+=.1 \t\n\r\x00\x01\"'渡😀a", "<at id=all>"]), max_size=40),
    times=st.sampled_from([1, 1, 1, 400]),
    style=st.sampled_from(["body", "heading", "note", "quote"]),
)
def test_any_text_arrives_whole(feishu, show, text, times, style):
    text = "始" + "".join(text) * times
    messages = show(feishu.group(), card(Text(text=text, style=style), title=""))
    assert "".join("".join(message.text for message in messages).split()) == "".join(text.replace("\x00", "").split())
    assert not any(message.live_markup for message in messages)


def test_a_chapter_costs_one_call(feishu, show):
    text = chapter(80)
    [message] = show(feishu.group(), card(Document(file_name="第一章.txt", text=text)))
    assert text in message.text
    assert feishu.counted_calls == 1


def test_paragraphs_are_spaced_for_a_phone(feishu, show):
    [message] = show(feishu.group(), card(Document(file_name="a.txt", text="雾起了。\n船来了。")))
    assert message.text == "渡口\n雾起了。\n\n船来了。"


@pytest.mark.parametrize(("paragraphs", "as_file"), [(120, False), (2, True)])
def test_a_file_follows_its_preview_under_its_chinese_name(feishu, show, paragraphs, as_file):
    text = chapter(paragraphs)
    document = Document(file_name="第一章 雾.txt", text=text, as_file=as_file)
    preview, file = show(feishu.group(), card(document, buttons=[Button(label="继续", command="/write")]))
    assert "第0段" in preview.text and "第一章 雾.txt" in preview.text and preview.buttons == ["继续"]
    assert file.file == ("第一章 雾.txt", text.encode())
    assert feishu.counted_calls == 3


def test_ten_items_with_three_buttons_each_are_one_card(feishu, show, inbox):
    chat = feishu.group()
    [message] = show(chat, card(*items(10, "字" * 200), workspace="w1"))
    assert chat.click(message, "置顶", user="zhou", nth=7) == "已收到"
    [click] = inbox.received
    assert (click.text, click.workspace, click.sender, click.message_id) == ("/置顶 7", "w1", "ou_zhou", message.id)


@pytest.mark.parametrize("text", ["短", "长" * 1500])
def test_a_long_list_is_split_between_items(feishu, show, inbox, text):
    chat = feishu.topic_group()
    chat.say("/memory")
    messages = show(chat, card(*items(40, text)), inbox.received[0].thread)
    assert len(messages) > 1
    assert all(len(message.buttons) == 3 * message.text.count("#") for message in messages)
    assert all(f"#{n} {text}" in "".join(message.text for message in messages) for n in range(40))


def test_no_button_is_dropped(feishu, show):
    buttons = [Button(label=str(n), command="/x " + "长" * 900) for n in range(70)]
    too_long = Button(label="重写", command="/write " + "慢" * 12_000)
    messages = show(feishu.group(), card(buttons=[*buttons, too_long]))
    assert [label for message in messages for label in message.buttons] == [str(n) for n in range(70)]
    assert sum(message.text.count("慢") for message in messages) == 12_000


def test_a_form_sends_its_command_with_what_was_typed(feishu, show, inbox):
    chat = feishu.private()
    forms = [Form(label="改为", value="旧的", submit="保存", command=f"/memory edit {n}", hint="") for n in (1, 2)]
    [message] = show(chat, card(*forms))
    chat.submit(message, "右手有疤", nth=1)
    chat.click(message, "保存")
    assert [click.text for click in inbox.received] == ["/memory edit 2 右手有疤", "/memory edit 1 旧的"]


@pytest.mark.parametrize(("value", "has_box"), [("字" * 1000, True), ("字" * 1001, False), ("😀" * 501, False)])
def test_a_value_too_long_for_a_text_box_shows_the_hint(feishu, show, value, has_box):
    form = Form(label="改为", value=value, submit="保存", command="/memory edit 1", hint="请发送 /memory edit 1")
    [message] = show(feishu.private(), card(form))
    assert (message.buttons == ["保存"], form.hint in message.text) == (has_box, not has_box)


def test_the_plain_form_has_typed_commands_and_files(feishu, show):
    document = Document(file_name="One.txt", text="Fog.")
    whole = card(*items(1), document, language="en", buttons=[Button(label="Next", command="/write")])
    text, file = show(feishu.group(), whole, plain=True)
    assert text.msg_type == "text" and "Next: /write" in text.text and "置顶: /置顶 0" in text.text
    assert file.file == ("One.txt", b"Fog.")


def test_long_plain_text_is_split(feishu, show):
    messages = show(feishu.group(), card(Text(text="雾" * 60_000)), plain=True)
    assert sum(message.text.count("雾") for message in messages) == 60_000


@pytest.mark.parametrize("plain", [False, True])
def test_empty_things_are_still_accepted(feishu, show, plain):
    empty = card(Text(text=" "), Document(file_name="", text="", as_file=True), title="")
    assert show(feishu.group(), empty, plain=plain)[-1].file.name == "text.txt"
    assert len(show(feishu.group(), Card(language="zh"), plain=plain)) == 1


def test_both_languages_have_the_same_phrases():
    phrases = say.__self__.phrases
    assert phrases["zh"] and phrases["zh"].keys() == phrases["en"].keys()


def test_a_link_is_a_button_and_in_plain_text_an_address(feishu, channel, show):
    card = Card(language="zh", blocks=[Link(label="打开工作台", url="https://ink.example/enter/a_b")])
    [message] = show(feishu.private(), card)
    assert message.view.links == ["https://ink.example/enter/a_b"]
    assert channel.render_plain(card)[0]["content"]["text"] == "打开工作台\nhttps://ink.example/enter/a_b"
