"""What people send the AI bot, and what they are shown."""

import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.cards import Button, Card, Document, Item, Text
from core.book.tables.workspaces import Person, Workspace
from core.tasks.messages.tables import InboxItem, SentMessage
from handlers.channel import Destination, TryLater
from handlers.wecom.aibot.channel import BotChannel
from handlers.wecom.aibot.downloads import Unreadable, download
from handlers.wecom.aibot.events import Reader
from handlers.wecom.dialect import BOT
from handlers.wecom.render import render
from tests.handlers.wecom.office import words
from tests.standins.novelist import chapter_text
from tests.standins.wecom import WecomBotStandIn
from tests.standins.wecom.display import File, bot_markdown

MANUSCRIPT = "".join(f"第{number}章 雾\n" + "沈舟把船撑离了岸。\n" * 40 for number in (1, 2))


@pytest.fixture
def bot(office):
    office.open_desk()
    yield office.bot
    assert not office.bot.dropped


def test_one_person_is_greeted_writes_by_button_and_gets_a_file(office, bot):
    chat = bot.member("LinYu")
    assert chat.open().answered.wait(5) and "你好" in chat.messages[0].text
    assert "欢迎来到 Inkroom" in words(office.does(chat, chat.send_voice, "你好"))
    office.says(chat, "/new 渡口 一个摆渡人发现每位乘客都已死去")
    written = office.does(chat, chat.click, chat.wait_for("写第1章"), "写第1章")
    assert all(connection.strip() in words(written) for connection in chapter_text(1).splitlines())
    office.says(chat, "/export txt")
    assert chapter_text(1).splitlines()[-1].strip() in chat.wait_for(".txt").file.content.decode("utf-8-sig")
    assert all(request.answered.is_set() for request in chat.requests) and not bot.refused


def test_in_a_group_a_tap_says_who_tapped_and_leaves_everybody_their_buttons(office, bot):
    group = office.book(bot.group("LinYu"))
    office.says(bot.member("Shen"), "你好")
    office.says(group, "/tasks", user="Shen")
    stored = office.count(InboxItem)
    group.say("中午吃什么", user="Shen", mention=False)
    office.says(group, "/remember 沈舟惯用左手")
    assert office.count(InboxItem) == stored + 1
    card = office.does(group, group.say, "/memory M2")[-1]
    before = card.text, card.buttons
    office.does(group, group.click, card, "锁定", user="Shen")
    assert (card.text, card.buttons) == before
    assert "已点：锁定" in group.seen_by("Shen", card).text and group.seen_by("Shen", card).buttons == card.buttons
    assert "Shen" in office.says(group, "/history")
    assert not bot.refused


def test_a_card_that_is_no_longer_on_record_still_answers_its_tap(office, bot):
    chat = bot.member("LinYu")
    card = office.does(chat, chat.say, "/help")[-1]
    with office.room.database.write() as tx:
        tx.query(SentMessage).delete()
    assert "/write" in words(office.does(chat, chat.click, card, "写作"))
    assert card.buttons == ["再点一次"]


def test_quotes_and_captions_are_read_and_a_picture_is_declined(office, bot):
    group = office.book(bot.group())
    remark = group.say("沈舟惯用左手", user="shen", mention=False)
    assert "沈舟惯用左手" in office.says(group, "/remember", quote=remark)
    assert "沈舟惯用左手" in words(office.does(group, group.send_picture, "/memory"))
    chat = bot.member("wo" + "Ab3-" * 7)
    assert "读不了图片" in words(office.does(chat, chat.send_picture))
    assert office.count(Person, Person.name.startswith("wo")) == 0


def test_a_manuscript_comes_as_a_file_or_in_a_group_as_a_quoted_one(office, bot):
    chat, group = bot.member("LinYu"), bot.group()
    assert "旧稿" in words(office.does(chat, chat.send_file, "旧稿.txt", MANUSCRIPT.encode("gbk")))
    office.book(group)
    notes = group.send_file("设定.md", "渡船只在夜里开")
    assert "渡船只在夜里开" in office.says(group, "/remember", quote=notes)


@pytest.mark.parametrize("url_safe", [False, True])
def test_a_file_decrypts_with_an_unpadded_key_in_either_alphabet_for_five_minutes(url_safe):
    with WecomBotStandIn() as bot:
        bot.url_safe_keys = url_safe
        for file in (File("旧 稿;%.txt", MANUSCRIPT.encode()), File("a", b"\x20" * 32), File("empty", b"")):
            url, key = bot.offer(file).values()
            assert len(key) == 43 and download(url, key) == file
        with pytest.raises(Unreadable, match="decrypt"):
            download(url, "A" * 43)
        bot.advance(300)
        with pytest.raises(Unreadable, match="expired"):
            download(url, key)


def test_a_large_upload_goes_on_where_the_rate_limit_stopped_it(office, bot):
    chat, channel = bot.member("LinYu"), BotChannel(office.desk.connection)
    office.says(chat, "/help")
    content = random.Random(1).randbytes(1_200_000)
    part, to = {"msgtype": "file", "name": "渡口.epub", "bytes": content}, Destination("LinYu", "")
    bot.fail("aibot_upload_media_chunk", errcode=0)
    bot.fail("aibot_upload_media_chunk", errcode=846607)
    with pytest.raises(TryLater):
        channel.send(to, part, "a" * 32)
    channel.send(to, part, "a" * 32)
    assert chat.messages[-1].file == ("渡口.epub", content)
    assert bot.calls.count("aibot_upload_media_chunk") == 4


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (["@墨房 写下一章"], "写下一章"),
        (["@墨房\u2005/role @张三 editor"], "/role @张三 editor"),
        (["/role @张三 editor @墨房 "], "/role @张三 editor"),
        (["写下一章@墨房"], "写下一章"),
        (["@墨房 你好", "@张三 @墨房 你们看呢"], "@张三 你们看呢"),
        (["记住：邮箱是 a@b.cn @墨房 "], "记住：邮箱是 a@b.cn"),
        (["@墨房/write 2"], "/write 2"),
        (["@Ink Room /write 2"], "/write 2"),
        (["@墨房 小说家\u2005写下一章"], "写下一章"),
        (["@AI 写作助手 /help", "@AI 写作助手 写下一章"], "写下一章"),
        (["@Ink Room /help", "/role @张三 editor @Ink Room "], "/role @张三 editor"),
        (["@墨房 别用 /undo"], "别用 /undo"),
        (["@Inkroom hello", "@Inkroom Explain /undo"], "Explain /undo"),
        (["@墨房 \n　　雾很大。"], "　　雾很大。"),
    ],
)
def test_only_the_bots_own_mention_is_taken_out(sent, meant):
    reader, envelope = Reader("bot"), {"msgid": "1", "chattype": "group", "chatid": "wr1", "from": {"userid": "lin"}}
    assert [reader.read(envelope | {"msgtype": "text", "text": {"content": text}}) for text in sent][-1].text == meant


def test_a_name_with_a_space_does_not_mangle_commands(office, bot):
    bot.name = "Ink Room"
    group = bot.group("LinYu")
    assert "INKROOM_WECOM_BOT__NAME" in office.says(group, "/new 渡口 一个摆渡人")
    assert not office.count(Workspace, Workspace.title == "渡口")
    assert "《渡口》" in office.says(group, "好") and office.count(Workspace, Workspace.title == "渡口")
    assert "要这样做吗" not in office.says(group, "/books")


@pytest.mark.parametrize(
    ("sent", "is_guess"),
    [
        (["@Inkroom Explain /undo"], True),
        (["@Inkroom Explain /help", "@Inkroom Explain /undo"], True),
        (["@Inkroom Never /undo", "@Inkroom Never undo"], True),
        (["@Inkroom Explain /undo", "@Inkroom /undo"], False),
        (["@Ink Room\u2005/help", "@Ink Room /undo"], False),
    ],
)
def test_words_cut_off_as_a_name_are_known_to_be_a_guess(sent, is_guess):
    reader, envelope = Reader("bot"), {"msgid": "1", "chatid": "wr1", "from": {"userid": "lin"}, "msgtype": "text"}
    assert [reader.read(envelope | {"text": {"content": text}}) for text in sent][-1].name_guessed == is_guess


@pytest.mark.parametrize("sent", ["@墨房 小说家 写下一章", "写下一章 @墨房 小说家", "@墨房 小说家写下一章"])
def test_a_name_in_the_settings_needs_no_guess(sent):
    body = {"msgid": "1", "chatid": "wr1", "from": {"userid": "lin"}, "msgtype": "text", "text": {"content": sent}}
    assert Reader("bot", "墨房 小说家").read(body).text == "写下一章"


MARKS = ["#", ">", "-", "+", "*", "_", "`", "~~", "=", "|", "[", "](", "]:", ")", "!", "<", "b>", "&lt;", "\\", "1."]


@given(st.lists(st.sampled_from([*MARKS, " ", "    ", "\n", "\n\n", "雾", "a", "http://x/"]), max_size=25).map("".join))
@example("<think>x</think> ![a](http://x/a.png) <@all> <http://x>\n# a\n---\n|a|\n|-|\n1. a\n\n    a\n```\n[a]: b")
def test_no_text_becomes_markup(text):
    for part in render(Card(language="zh", blocks=(Text(text=text), Item(text=text, note=text))), BOT):
        assert bot_markdown(part["markdown"]["content"]).markup == []


def test_commands_settings_and_lines_come_through_as_written():
    text = "1. 设置 INKROOM_MODEL__BASE_URL\n#12 /answer #3 1A\n- 1 < 2 & https://x.cn/u/-_a_-"
    [part] = render(Card(language="zh", blocks=(Text(text=text),)), BOT)
    assert bot_markdown(part["markdown"]["content"]).text.startswith(text.partition("https")[0])


@pytest.mark.parametrize(
    ("length", "kinds"), [(6000, ["markdown", "template_card"]), (6001, ["template_card", "file"])]
)
def test_a_chapter_is_read_in_the_chat_while_it_fits(length, kinds):
    chapter = Document(file_name="一", text="雾" * length)
    card = Card(language="zh", blocks=(chapter,), buttons=(Button(label="写下一章", command="/write"),))
    assert [part["msgtype"] for part in render(card, BOT)] == kinds


def test_a_voice_message_is_shown_as_heard_and_confirmed_before_it_spends(office):
    office.open_desk()
    chat = office.book(office.bot.member("lin"))
    shown = words(office.does(chat, chat.send_voice, "写下一章"))
    assert "我听到的是：“写下一章”" in shown and "要这样做吗" in shown and "draft" not in office.novelist.purposes
    office.does(chat, chat.send_voice, "好的。")
    assert "draft" in office.novelist.purposes
    assert "没听清" in words(office.does(chat, chat.send_voice, ""))
