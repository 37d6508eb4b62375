"""The real server, between stand-ins for Feishu and for a model."""

import json
import socket
import sqlite3
import time

import pytest
import requests

from tests.product import Server, inkroom
from tests.servers import eventually
from tests.standins.feishu import FeishuStandIn
from tests.standins.feishu.api import GROUP_MESSAGES
from tests.standins.model import Hang, ModelStandIn, Say
from tests.standins.novelist import COOLDOWN, LANTERN, Novelist, chapter_text, fact

pytestmark = pytest.mark.process


class World:
    """One server for the module. Each test has chats of its own."""

    def __init__(self, feishu, model, server):
        self.feishu, self.model, self.server = feishu, model, server

    def tasks(self, title):
        return json.loads(inkroom("tasks", "-w", title, "--json", home=self.server.home).stdout)

    def new_book(self, title, chat=None):
        chat = chat or self.feishu.group()
        chat.say(f"/new {title} 一个摆渡人发现每位乘客都已死去")
        chat.wait_for("先聊几句", 60)
        return chat


@pytest.fixture(scope="module")
def novelist():
    return Novelist()


@pytest.fixture(scope="module")
def world(tmp_path_factory, novelist):
    with FeishuStandIn() as feishu, ModelStandIn(novelist) as model:
        with Server(feishu.env() | model.env(), tmp_path_factory.mktemp("home")) as server:
            feishu.bot_url = server.url
            yield World(feishu, model, server)
            assert "Traceback" not in server.log
        assert not [refusal for refusal in feishu.refusals if "lock" not in str(refusal)]


@pytest.fixture(autouse=True)
def fresh_novelist(novelist):
    novelist.__init__()


def test_a_group_writes_a_chapter_and_corrects_its_memory(world, novelist):
    other = world.new_book("孤岛")
    other.say("/remember 沈舟的船叫白鹭号")
    other.wait_for("记住了")
    chat = world.feishu.group()
    chat.add_bot()
    chat.wait_for("欢迎来到 Inkroom")
    world.new_book("渡口", chat)
    drafting = novelist.script("draft", Hang(then=chapter_text(1)))

    chat.say("/write")
    progress = chat.wait_for("正在写第1章")
    assert drafting.reached.wait(30)
    eventually(lambda: progress.edits or "起草" in progress.text)
    drafting.release()
    remembered = chat.wait_for("第1章记下了 4 条")

    assert "已完成：写第1章" in progress.text
    assert all(paragraph in chat.wait_for("第1章 夜渡1").text for paragraph in chapter_text(1).split("\n\n"))
    assert "青钢剑" in remembered.text.split("另有 1 条在正文里对不上原句")[1]

    assert chat.click(remembered, "查看/修改", user="mei", nth=1) == "好了"
    entry = chat.wait_for(LANTERN, after=remembered)
    chat.submit(entry, "沈舟的风灯烧的是鲸油", user="mei")
    chat.wait_for("已更正")
    chat.click(remembered, "写第2章")
    chat.wait_for("第2章记下了")

    prompt = novelist.prompts["draft"][-1]
    assert "沈舟的风灯烧的是鲸油" in prompt and "沈舟的风灯烧桐油" not in prompt
    assert not any("白鹭号" in prompt for prompts in novelist.prompts.values() for prompt in prompts)


def test_buttons_alone_take_an_idea_to_three_chapters(world, novelist):
    chat = world.new_book("灯河")
    questions = chat.wait_for("沈舟想要什么")
    chat.click(questions, "1A 送走亡妻", user="mei")
    eventually(lambda: "✓ 送走亡妻" in questions.text)
    chat.click(questions, "你来定")
    for awaited, button in (
        ("渡一个人的代价", "都由你定"),
        ("《灯河》梗概", "好，拟设定"),
        ("《灯河》设定", "好，拟人物"),
        ("《灯河》人物", "好，拟大纲"),
        ("《灯河》大纲", "写第1章"),
        ("第1章记下了", "写第2章"),
        ("第2章记下了", "写第3章"),
    ):
        chat.click(chat.wait_for(awaited, 60), button)
    chat.wait_for("第3章记下了", 60)
    assert novelist.purposes[:7] == ["interview", "interview", "brief", "world", "cast", "volumes", "outline"]
    assert novelist.purposes[7:] == ["draft", "review", "extract"] * 3


def test_the_dearest_chapter_costs_ten_calls_and_an_idle_bot_none(world, novelist):
    """Planned, too long for a card, repaired, in conflict with a pin, and slow enough for every stage to show."""
    chat = world.new_book("长夜")
    chat.say("/remember 引魂铃只能摇一次")
    chat.click(chat.wait_for("记住了 M2"), "锁定")
    chat.wait_for("已锁定")
    text = chapter_text(1, length=12_000)

    def slowly(answer):
        answer = answer if isinstance(answer, str) else json.dumps(answer)
        return Say(answer, piece=len(answer) // 2 + 1, pause=0.7)

    novelist.script("world", slowly({"rules": [{"topic": "渡规", "text": "渡船只在夜里开。"}]}))
    novelist.script("draft", slowly(text))
    novelist.script("review", slowly({"findings": [{"quote": LANTERN, "problem": "灯油不对", "serious": True}]}))
    novelist.script("repair", slowly({"patches": [{"paragraph": 1, "text": "沈舟点起风灯。"}]}))
    clash = fact("引魂铃", "冷却", "引魂铃可以反复摇", COOLDOWN, contradicts="M2")
    novelist.script("extract", slowly({"summary": "一夜。", "facts": [clash]}))
    before = world.feishu.counted_calls

    chat.say("/write 12000字")
    chat.wait_for("有矛盾，请你裁定", 60)

    [file] = [message.file for message in chat.messages if message.file]
    assert file.name == "长夜 第1章 夜渡1.txt"
    assert file.content.decode("utf-8-sig").strip() == text.replace(LANTERN, "沈舟点起风灯。")
    spent = world.feishu.counted_calls
    chat.wait_for("我先这样定了")  # once in a book, and no cost of the chapter's
    assert 8 <= spent - before - 1 <= 10
    time.sleep(2.5)  # several sweeps
    assert world.feishu.counted_calls == spent


def test_the_bot_keeps_out_of_talk_that_is_not_addressed_to_it(world):
    world.feishu.scopes.add(GROUP_MESSAGES)
    chat = world.new_book("闲谈")
    shown = len(chat.messages)
    chat.say("把主角写死算了哈哈", mention=False)
    chat.say("/write", mention=False)
    chat.say("@mei 你来 /write", mention=False, others=["mei"])
    idea = chat.say("沈舟怕水", mention=False)
    chat.say("/remember", quote=idea)

    assert "沈舟怕水" in chat.wait_for("记住了").text
    assert len(chat.messages) == shown + 1 and [task["kind"] for task in world.tasks("闲谈")] == ["interview"]
    with sqlite3.connect(world.server.home / "inkroom.db") as database:
        stored = str(database.execute("SELECT payload FROM inbox").fetchall())
    assert "写死" not in stored and "你来" not in stored


def test_a_quoted_file_becomes_the_idea_and_everything_stays_in_its_topic(world, novelist):
    world.feishu.scopes.add(GROUP_MESSAGES)
    private = world.feishu.private()
    private.say(
        "/new 旧信",
        quote=private.send_file("构思.txt", "守塔人收到一封三十年前寄出的信，信上是自己的笔迹。".encode("gbk")),
    )
    assert "信上是自己的笔迹" in private.wait_for("《旧信》建好了").text

    chat = world.feishu.topic_group()
    first = chat.say("/new 话题 一个摆渡人")
    chat.click(chat.wait_for("建好了"), "写第1章")
    chat.wait_for("第1章记下了")
    chat.say("/read 1 文件", topic=first)
    eventually(lambda: any(message.file for message in chat.messages))
    assert {message.thread for message in chat.messages} == {first.thread}


def test_cancel_hangs_up_on_the_model(world, novelist):
    chat = world.new_book("停笔")
    drafting = novelist.script("draft", Hang(after="河水"))
    chat.say("/write 1-3")
    assert drafting.reached.wait(30)
    progress = chat.wait_for("正在写第1章")

    chat.click(progress, "取消")

    assert drafting.hung_up.wait(2)
    chat.wait_for("以及另外 2 个任务")
    eventually(lambda: "已取消：写第1章" in progress.text)
    assert [task["status"] for task in world.tasks("停笔")] == ["completed", *["cancelled"] * 3]


def test_bad_requests_are_refused_and_store_nothing(world):
    def stored():
        with sqlite3.connect(world.server.home / "inkroom.db") as database:
            return database.execute("SELECT count(*) FROM inbox").fetchone()

    before, url = stored(), f"{world.server.url}/feishu"
    signed = {"X-Lark-Request-Timestamp": "1", "X-Lark-Request-Nonce": "n", "X-Lark-Signature": "0" * 64}
    unsigned = {"schema": "2.0", "header": {"event_type": "im.message.receive_v1"}, "event": {}}
    replies = [
        requests.post(url, json=unsigned),
        requests.post(url, json={"encrypt": "AAAA"}, headers=signed),
        requests.post(url, data=b"{" * 100_000),
        requests.post(url, data=b"\xff\xfe"),
        requests.post(url, json={"encrypt": "A" * 2_000_000}),
    ]
    assert all(400 <= reply.status_code < 500 for reply in replies)
    assert stored() == before


def test_after_kill_9_the_chapter_is_finished_once_and_a_redelivery_adds_nothing(world, novelist):
    chat = world.new_book("断电")
    reviewing = novelist.script("review", Hang())
    message = chat.say("/write")
    assert reviewing.reached.wait(30)

    world.server.kill()
    world.server.start()
    chat.wait_for("第1章记下了", 60)
    message.redeliver(new_event_id=True)
    chat.say("/tasks")
    chat.wait_for("已完成 ·")

    [task] = [one for one in world.tasks("断电") if one["kind"] == "chapter"]
    assert {step["name"]: step["attempts"] for step in task["steps"] if step["attempts"] != 1} == {"review": 2}
    assert novelist.purposes[1:] == [
        "brief",
        "world",
        "cast",
        "volumes",
        "outline",
        "draft",
        "review",
        "review",
        "extract",
    ]
    assert sum("第1章 夜渡1" in message.text for message in chat.messages) == 1


def test_the_long_connection_serves_a_chapter_and_lets_the_server_stop():
    with FeishuStandIn(transport="socket") as feishu, Server(feishu.env(), cold=True) as server:
        chat = feishu.private()
        chat.say("/new 渡口 一个摆渡人")
        feishu.sockets.drop()
        assert chat.click(chat.wait_for("建好了", 60), "写第1章")
        chat.wait_for("第1章记下了", 60)
        chat.menu("doc")
        assert "第1章" in chat.follow(chat.wait_for("打开文档")).title
        assert requests.post(f"{server.url}/feishu", json={}).status_code == 404
        assert server.stop() == 0
        assert not any(words in server.log + server.output for words in ("ticket", "Traceback", "never"))


def test_a_proxy_that_asks_before_it_sends_a_body_is_told_to_go_on(world):
    with socket.create_connection(("127.0.0.1", int(world.server.env["INKROOM_PORT"])), timeout=10) as proxy:
        proxy.sendall(b"POST /feishu HTTP/1.1\r\nHost: bot\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n")
        assert proxy.recv(1000).startswith(b"HTTP/1.1 100 Continue")
        proxy.sendall(b"{}")
        assert proxy.recv(1000).startswith(b"HTTP/1.1 401")
