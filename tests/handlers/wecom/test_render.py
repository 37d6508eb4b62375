import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.cards import Button, Card, Document, Form, Item, Link, Progress, Stage, Text
from handlers.wecom.dialect import APP, BOT
from handlers.wecom.render import render, render_plain
from handlers.wecom.text import WORDING
from tests.standins.wecom.display import bot_markdown, text_message

NEXT = Button(label="写下一章", command="/write 2", style="primary")
CHAPTER = "\n\n".join(f"　　第{number}位乘客上了船，沈舟没有回头。" + "雾很大，水声很远。" * 9 for number in range(60))


def card(*blocks, buttons=(), title="渡口", language="zh"):
    return Card(language=language, title=title, blocks=blocks, buttons=tuple(buttons), workspace="w1")


def memories(count, text="沈舟惯用左手"):
    actions = {"置顶": "/pin", "忘掉": "/forget"}
    return [
        Item(
            text=f"#{number} {text}",
            buttons=tuple(Button(label=label, command=f"{verb} {number}") for label, verb in actions.items()),
        )
        for number in range(1, count + 1)
    ]


def progress(*states):
    labels = ["起草", "审校", "记忆"]
    return Progress(stages=tuple(Stage(label=label, state=state) for label, state in zip(labels, states, strict=True)))


def kinds(messages):
    return [message.kind for message in messages]


def rejoined(messages):
    if len(messages) == 1:
        return messages[0].text
    pieces = [message.text.partition("\n") for message in messages]
    assert [number for number, _, _ in pieces] == [f"({n}/{len(pieces)})" for n in range(1, len(pieces) + 1)]
    return "".join(text for _, _, text in pieces)


def test_a_plain_line_is_sent_as_it_is(show):
    assert [message.text for message in show(card(Text(text="已记住。"), title=""))] == ["已记住。"]


def test_a_short_card_is_one_message_whose_buttons_keep_working(show, chat, inbox):
    [message] = show(card(Text(text="字" * 160), buttons=[NEXT, Button(label="继续", command=NEXT.command)]))
    assert message.text == "渡口\n" + "字" * 160
    assert chat.click(chat.wait_for("渡口"), "写下一章").reply == b""
    chat.click(message, "继续")
    assert [(click.text, click.workspace) for click in inbox.events] == [("/write 2", "w1")] * 2


@pytest.mark.parametrize(("title", "body"), [("渡口", "字" * 161), ("题" * 37, "字")], ids=["body", "title"])
def test_a_longer_card_is_text_that_stands_alone_and_then_its_buttons(show, title, body):
    text, buttons = show(card(Text(text=body), buttons=[NEXT], title=title))
    assert text.text == f"【{title}】\n{body}\n\n▸ 写下一章：/write 2"
    assert buttons.buttons == ["写下一章"]


def test_a_long_answer_breaks_between_paragraphs_and_rejoins(show):
    messages = show(card(Text(text=CHAPTER), title=""))
    assert rejoined(messages) == CHAPTER
    assert all(message.text.endswith("。\n\n") for message in messages[:-1])
    assert len(messages) <= len(CHAPTER.encode()) // 1700 + 1


@pytest.mark.parametrize(
    ("text", "count"),
    [("a" * 2048, 1), ("a" * 2049, 2), ("🌊" * 2000, 4), ("雾" + "\n" * 5000 + "散", 3)],
    ids=range(4),
)
def test_text_with_no_good_break_rejoins(show, text, count):
    messages = show(card(Text(text=text), title=""))
    assert (rejoined(messages), len(messages)) == (text, count)


@settings(suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.text('雾a 。，”\n🌊\\u0"', max_size=8), st.integers(1, 300)), max_size=6))
def test_any_text_rejoins(show, runs):
    text = "始" + "".join(piece * times for piece, times in runs)
    assert rejoined(show(card(Text(text=text), title=""))) == text


@pytest.mark.parametrize("tag", ["<a href=", "<A\nHREF=", "<\x01a href=", "< a  class='x' href="])
@pytest.mark.parametrize("plain", [False, True])
def test_markup_and_control_characters_are_harmless(show, tag, plain):
    words = f'{tag}"https://example.com">点我</a>\x00\x1b {{title}} 1 < 2 <书名>'
    button = Button(label=words, command=words)
    blocks = (
        Text(text=words),
        Item(text=words, note=words, buttons=(button,)),
        Document(file_name=words, text=words * 9),
    )
    messages = show(card(*blocks, buttons=[button], title=words), plain)
    assert [link for message in messages for link in message.links] == []
    assert '"https://example.com">点我＜/a> {title} 1 < 2 <书名>' in messages[0].text


def test_an_odd_command_comes_back_from_its_button_unchanged(show, chat, inbox):
    command = '/remember "雾"\n]]> \\u0041 \x0b<a href>'
    chat.click(show(card(buttons=[Button(label="记住", command=command)]))[0], "记住")
    assert inbox.events[0].text == command


def test_buttons_that_do_not_fit_are_spelled_out(show):
    long = Button(label="记住", command="/remember " + "雾" * 340)
    wordy = Button(label="把这一章从头到尾重新写一遍", command="/rewrite 1")
    buttons = [long, wordy, *(Button(label=f"第{n}章", command=f"/read {n}") for n in range(1, 7))]
    text, small = show(card(buttons=buttons))
    assert all(f"{button.label}：{button.command}" in text.text for button in buttons)
    assert small.buttons == ["把这一章从头到尾重…", "第1章", "第2章", "第3章", "第4章"]


def test_a_few_rows_get_buttons_that_tell_them_apart(show, chat, inbox):
    [message] = show(card(*memories(2), buttons=[NEXT]))
    assert len(set(message.buttons)) == 5
    chat.click(message, "忘掉 #2")
    assert inbox.events[0].text == "/forget 2"


def test_rows_that_begin_alike_are_told_apart_by_their_commands(show):
    rows = [
        Item(text=f"一个很长很长的书名之{n}", buttons=(Button(label="切换", command=f"/switch {n}"),)) for n in (1, 2)
    ]
    assert show(card(*rows))[0].buttons == ["切换 1", "切换 2"]


def test_more_rows_go_in_a_drop_down(show, chat, inbox):
    text, small = show(card(*memories(10, "沈舟惯用左手，右手有一道不肯提起的旧伤"), buttons=[NEXT]))
    assert "#10 沈舟惯用左手，右手有一道不肯提起的旧伤" in text.text
    assert "▸ 忘掉：如 /forget 1" in text.text
    assert small.buttons == ["置顶", "忘掉", "写下一章"]
    chat.click(small, "忘掉", option="#10")
    chat.click(small, "置顶")
    chat.click(small, "写下一章", option="#3")
    assert [click.text for click in inbox.events] == ["/forget 10", "/pin 1", "/write 2"]


def test_the_drop_down_offers_only_what_every_row_can_do(show):
    pinned = Item(text="#9 雾不散", buttons=(Button(label="忘掉", command="/forget 9"),))
    text, small = show(card(*memories(4), pinned))
    assert small.buttons == ["忘掉"]
    assert "/pin 1" in text.text


@pytest.mark.parametrize(("rows", "own"), [(11, 1), (2, 6)])
def test_the_cards_own_buttons_win(show, rows, own):
    buttons = [Button(label=f"第{n}页", command=f"/memory page {n}") for n in range(own)]
    text, small = show(card(*memories(rows), buttons=buttons))
    assert (small.buttons, small.options) == ([button.label for button in buttons], [])
    assert "/forget 1" in text.text


def test_a_form_shows_its_hint_and_its_value_once(show):
    form = Form(
        label="内容", value="沈舟惯用左手", submit="保存", command="/memory edit 7", hint="发送 /memory edit 7 新内容"
    )
    for blocks in ([form], [Text(text=form.value), form]):
        [message] = show(card(*blocks))
        assert (message.text.count(form.hint), message.text.count(form.value)) == (1, 1)


def test_running_progress_is_one_short_text(show):
    running = card(progress("completed", "running", "pending"), buttons=[Button(label="取消", command="/cancel 3")])
    assert [message.text for message in show(running)] == ["【渡口】\n起草 ✓ › 审校 … › 记忆\n▸ 取消：/cancel 3"]


@pytest.mark.parametrize(
    ("second", "expected"), [("running", ["text"]), ("pending", ["text"]), ("failed", ["text", "template_card"])]
)
def test_only_ended_progress_may_take_two_messages(show, second, expected):
    wordy = card(progress("completed", second, "pending"), Text(text="字" * 200), buttons=[NEXT])
    assert kinds(show(wordy)) == expected


def test_a_chapter_is_a_preview_and_a_whole_file(show):
    preview, file = show(card(Document(file_name="渡口 第1章.txt", text=CHAPTER), buttons=[NEXT]))
    assert "第0位乘客上了船" in preview.text
    assert preview.text.endswith("…\n（全文见附件）")
    assert (file.file.name, file.file.content.decode("utf-8-sig")) == ("渡口 第1章.txt", CHAPTER)


def test_a_document_no_longer_than_a_preview_needs_no_file(show):
    [message] = show(card(Document(file_name="序", text="　　雾。\n\n　　船。")))
    assert message.text == "【渡口】\n　　雾。\n\n　　船。"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('../a\\b"\r\n:c', "a_b_ _c.txt"),
        ("..", "文稿.txt"),
        ("雾" * 300, "雾" * 40 + ".txt"),
        ("a\u202eb.exe", "a_b.exe.txt"),
    ],
    ids=range(4),
)
def test_a_tiny_file_with_an_awkward_name_arrives(show, name, shown):
    file = show(card(Document(file_name=name, text="a", as_file=True)))[-1].file
    assert (file.name, file.content.decode("utf-8-sig").strip()) == (shown, "a")


def test_a_book_too_large_for_one_upload_comes_in_volumes(show):
    book = CHAPTER * 1200
    files = [message.file for message in show(card(Document(file_name="渡口", text=book)))[1:]]
    assert [file.name for file in files] == ["渡口-1.txt", "渡口-2.txt"]
    whole = "".join(file.content.decode("utf-8-sig") for file in files) == book
    assert whole


def test_the_plain_form_gives_a_wechat_reader_everything(wecom, show):
    reader = wecom.member("Shen", in_wechat=True)
    full = card(*memories(2), Document(file_name="One", text=CHAPTER), buttons=[NEXT], language="en")
    text, file = show(full, plain=True, to=reader)
    assert all(command in text.text for command in ["/pin 1", "/forget 1", "/pin 2", "/forget 2", "/write 2"])
    assert "The full text is in the file." in text.text
    assert (file.file.name, wecom.dropped) == ("One.txt", [])


def test_both_languages_have_the_same_phrases():
    assert WORDING.phrases["zh"].keys() == WORDING.phrases["en"].keys()


@pytest.mark.parametrize("draw", [render, render_plain])
@pytest.mark.parametrize(("dialect", "shown"), [(APP, text_message), (BOT, bot_markdown)])
def test_a_link_can_be_tapped_and_no_other_address(draw, dialect, shown):
    url = "https://ink.example/~~a/enter/-_b_-"
    blocks = Text(text="[x](https://other.example)"), Link(label="打开工作台", url=url)
    part, *_ = draw(card(*blocks, buttons=[NEXT]), dialect)
    message = shown(part[dialect.msgtype]["content"])
    assert message.links == [url] and "打开工作台" in message.text
