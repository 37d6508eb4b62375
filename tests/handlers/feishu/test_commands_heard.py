"""A command is heard however it is wrapped: as a reply, or under a title."""

import pytest

from bot.command_text import takes_material
from tests.handlers.feishu.room import feishu_room, new_book


def test_a_reply_runs_unless_it_needs_the_quotation_that_cannot_be_had(database_url):
    with feishu_room(database_url) as room:
        room.feishu.scopes.remove("im:message.group_msg")
        chat = new_book(room, room.feishu.group())
        earlier = chat.say("他左手有疤", mention=False)
        for typed, shown in [("/rule", "group_msg"), ("/books", "渡口"), ("/import", "group_msg")]:
            chat.say(typed, quote=earlier)
            room.settle(chat)
            assert shown in chat.messages[-1].text


@pytest.mark.parametrize("typed", ["/tasks", "/read 3", "/undo", "/export txt", "/web", "/stop", "/nonsense"])
def test_commands_that_no_quotation_changes(typed):
    assert not takes_material(typed)


@pytest.mark.parametrize(
    "typed",
    ["/remember", "/revise 短一点", "/replace 1", "/append", "/write 2 预算5元", "/file", "/导入", "/notes add 甲 乙"],
)
def test_commands_that_a_quoted_text_or_file_changes(typed):
    assert takes_material(typed)


@pytest.mark.parametrize(
    ("title", "body", "heard"),
    [
        ("人物补充", " /remember 阿菱十六岁", "/remember 阿菱十六岁"),
        ("人物补充", "／记住 阿菱十六岁", "／记住 阿菱十六岁"),
        ("人物补充", "阿菱十六岁", "人物补充\n阿菱十六岁"),
        ("/remember", "/ 是分隔符", "/remember\n/ 是分隔符"),
    ],
)
def test_a_title_does_not_hide_a_command(feishu, channel, inbox, title, body, heard):
    chat = feishu.private()
    post = chat.send(
        "post", {"title": title, "content": [[{"tag": "at", "user_id": "@_all"}, {"tag": "text", "text": body}]]}
    )
    assert channel.fetch(inbox.received[-1]).incoming.text == heard
    chat.say("记住", quote=post)
    assert channel.fetch(inbox.received[-1]).incoming.quoted_text.startswith(title)
