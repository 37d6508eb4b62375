import pytest

from bot import material, rate_limit
from config.settings import LimitSettings
from core.text import json_depth
from core.text.errors import UserError
from core.transfer.folder import markup
from core.transfer.reading import read_manuscript
from handlers import channel
from handlers.feishu import content
from handlers.wecom import envelope
from handlers.wecom.aibot.connection import Connection
from tests.product import CHECKOUT
from tests.room import open_room

FLOODED = "消息发得太快了"


def limited(url, **limits):
    return open_room(url, settings=lambda room: {"limits": LimitSettings(**limits)})


def test_a_flood_gets_one_notice_that_names_where_it_began_and_others_are_served(database_url):
    with limited(database_url, messages_per_minute=1) as room:
        group = room.chat("group", is_group=True)
        statuses = [group.post(f"/remember 第{number}条") for number in range(1, 13)]
        assert statuses == ["done"] * 5 + ["refused"] * 7
        shown = group.news().text
        assert shown.count(FLOODED) == 1
        assert "从“/remember 第6条”这条起" in shown
        assert "第5条" in group.say("/memory", "wu")
        assert FLOODED in room.chat().say("/help")  # or they would not know, there
        room.seconds_ahead += 61
        assert "第6条" in group.say("/remember 第6条")
        assert group.status == "done"
        room.seconds_ahead -= 3600
        group.say("/help")
        room.seconds_ahead += 61
        assert FLOODED not in group.say("/help") and group.status == "done"


def test_a_chapter_pasted_in_many_parts_is_never_a_flood(sqlite_url):
    with limited(sqlite_url, messages_per_minute=1) as room:
        chat, parts = room.chat(), [f"第{number}段，船到了。" for number in range(12)]
        for line in ("/new 渡口", "/replace 1", *parts, "完了"):
            assert chat.post(line) == "done"
        room.seconds_ahead += 120
        assert "\n".join(parts) in chat.say("/read 1")


def test_a_persons_queue_is_bounded_and_what_is_in_it_stays(sqlite_url):
    with limited(sqlite_url, waiting_chapters=3, waiting_tasks=2) as room:
        group = room.chat("group", is_group=True)
        group.say("/new 渡口 一个摆渡人")
        group.say("/write 1-2", work=False)
        assert "你已有 2 章在排队，每人最多 3 章" in group.say("/write 3-4", work=False)
        assert group.post("/write 3") == group.post("/write 4", "wu") == "done"
        assert [group.post(f"/ask 第{number}问") for number in range(3)] == ["done", "done", "refused"]
        assert "你已有 2 个任务在排队" in group.news()
        assert group.post("/cancel") == "done"


def nested(depth):
    return '{"a":' * (depth - 1) + "[]" + "}" * (depth - 1)


def wecom_frame(inner):
    heard = []
    Connection(None, heard.append, 1)._take(f'{{"cmd": "aibot_msg_callback", "body": {inner}}}')
    if not heard:
        raise ValueError("ignored")


WAYS_IN = {
    "a Feishu message's content": lambda inner: content.read("m", "interactive", f'{{"body": {inner}}}', {}),
    "a WeCom frame": wecom_frame,
    "jsonl": lambda inner: read_manuscript([("a.jsonl", f'{{"number": 1, "text": "雨", "x": {inner}}}'.encode())]),
    "a folder's field": lambda inner: markup._value("a.md", 1, f"[{inner}]"),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_json_may_be_as_deep_as_the_limit_and_no_deeper(way):
    WAYS_IN[way](nested(json_depth.MAX_DEPTH - 1))
    for depth in (json_depth.MAX_DEPTH, 900, 100_000):
        with pytest.raises((ValueError, UserError)):
            WAYS_IN[way](nested(depth))


def test_markup_too_deep_to_read_whole_is_refused_and_not_cut_short(room):
    def page(depth):
        source = {"hex": f"<p>第一章 雨</p><p>下雨了。</p>{'<div>' * depth}<p>天晴了。</p>".encode().hex()}
        return room.chat().say("", attachments=[{"name": "稿.html", "source": source}])

    assert "确认导入" in repr(page(2000))
    assert "嵌套太深" in page(3000)
    with pytest.raises(envelope.Malformed):
        envelope.parse_xml(f"<xml>{'<a>' * 50_000}{'</a>' * 50_000}</xml>")


def test_the_manual_states_the_limits_that_are_enforced():
    table = (CHECKOUT / "docs/operating.md").read_text(encoding="utf-8").partition("## Limits")[2]
    usual = LimitSettings()
    stated = [
        f"{channel.MAX_REQUEST_BYTES // 1024} KB",
        f"{channel.MAX_FRAME_BYTES // 2**20} MB",
        f"{channel.MAX_FILE_BYTES // 2**20} MB",
        f"{channel.MAX_AGE_SECONDS // 3600} hours",
        f"{json_depth.MAX_DEPTH} levels",
        f"{envelope.MAX_DEPTH} levels and {envelope.MAX_ELEMENTS} elements",
        f"{material.MAX_MESSAGE:,} characters",
        f"{usual.messages_per_minute} a minute, and {usual.messages_per_minute * rate_limit.BURST_MINUTES} at once",
        f"{usual.waiting_chapters} chapters and {usual.waiting_tasks} other tasks",
    ]
    assert [figure for figure in stated if figure not in table] == []
