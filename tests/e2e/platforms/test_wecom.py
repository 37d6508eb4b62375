"""The real server on PostgreSQL and Redis, between stand-ins for WeCom and for a model."""

import json

import psycopg
import pytest
import requests

from handlers.wecom.errors import TASK_ID_USED
from tests.product import Server, inkroom
from tests.servers import eventually
from tests.standins.model import Hang, ModelStandIn
from tests.standins.novelist import LANTERN, Novelist, chapter_text, running
from tests.standins.wecom import WecomStandIn

pytestmark = pytest.mark.process


@pytest.fixture
def world(postgres_url, redis_url):
    novelist, stores = Novelist(), {"INKROOM_DATABASE_URL": postgres_url, "INKROOM_REDIS_URL": redis_url}
    with WecomStandIn() as wecom, ModelStandIn(novelist) as model, Server(wecom.env() | model.env() | stores) as server:
        wecom.bot_url = server.url
        yield wecom, novelist, server
        assert "Traceback" not in server.log
        # A card that was in flight at a kill is sent again, and refused as the repeat that it is.
        assert not wecom.dropped and set(wecom.refused) <= {("message/send", TASK_ID_USED)}


def test_one_person_writes_a_chapter_and_corrects_its_memory(world):
    wecom, novelist, _ = world
    stranger, chat = wecom.member("Other"), wecom.member("LinYu")
    stranger.say("/new 孤岛 沈舟的船叫白鹭号")
    chat.say("／new　渡口　一个摆渡人发现每位乘客都已死去")
    drafting = novelist.script("draft", Hang(then=chapter_text(1)))
    chat.click(chat.wait_for("《渡口》建好了"), "写第1章")
    chat.wait_for("正在写第1章")
    drafting.release()
    remembered = chat.wait_for("沈舟的风灯烧桐油")

    [file] = [message.file for message in chat.messages if message.file]
    assert file.name == "渡口 第1章 夜渡1.txt"
    assert file.content.decode("utf-8-sig").strip() == chapter_text(1)
    assert sum("正在写第1章" in message.text for message in chat.messages) <= 3

    label = next(
        word for line in remembered.text.splitlines() if "桐油" in line for word in line.split() if "M" in word
    )
    chat.say(f"/记忆 {label.strip('•·- ')}")
    hint = chat.wait_for("要更正，请发：")
    assert LANTERN in hint.text
    chat.say(hint.text.split("要更正，请发：")[1].splitlines()[0].replace("新内容", "沈舟的风灯烧的是鲸油"))
    chat.wait_for("已更正")
    chat.say("/写 第二章")
    chat.wait_for("第2章记下了")
    prompt = novelist.prompts["draft"][-1]
    assert "沈舟的风灯烧的是鲸油" in prompt and "沈舟的风灯烧桐油" not in prompt and "白鹭号" not in prompt


def test_kill_9_a_redelivery_and_bad_requests(world, postgres_url):
    wecom, novelist, server = world
    chat = wecom.member("LinYu")
    chat.say("/new 渡口 一个摆渡人")
    chat.wait_for("先聊几句")
    extracting = novelist.script("extract", Hang())
    message = chat.say("/write")
    assert extracting.reached.wait(30)

    server.kill()
    server.start()
    chat.wait_for("第1章记下了", 60)
    message.redeliver()
    query = {"msg_signature": "0" * 40, "timestamp": "1", "nonce": "n"}
    for body in ("<xml><Encrypt>AAAA</Encrypt></xml>", "<xml>" * 50_000, "x" * 2_000_000, ""):
        assert 400 <= requests.post(f"{server.url}/wecom", params=query, data=body).status_code < 500

    with psycopg.connect(postgres_url, autocommit=True) as database:
        assert eventually(lambda: database.execute("SELECT status FROM inbox").fetchall() == [("done",)] * 2)
    tasks = json.loads(inkroom("tasks", "-w", "渡口", "--json", env=server.env).stdout)
    assert sorted((task["kind"], task["status"]) for task in tasks) == [
        ("chapter", "completed"),
        ("interview", "completed"),
    ]
    assert novelist.purposes[1:] == [
        "brief",
        "world",
        "cast",
        "volumes",
        "outline",
        "draft",
        "review",
        *["extract"] * 2,
    ]


def test_plain_text_alone_takes_an_idea_through_a_restart_to_three_chapters(world):
    wecom, novelist, server = world
    chat, last = wecom.member("LinYu"), None
    novelist.script(
        "talk",
        running("/new 渡口 一个摆渡人发现每位乘客都已死去"),
        running("/answer 每渡一个人就忘掉一件事"),
        running("/rule 每章三百字"),
    )
    for words, awaited in (
        ("我想写一个摆渡人发现每位乘客都已死去的故事", "沈舟想要什么"),
        ("1A 2C", "渡一个人的代价"),
        ("每渡一个人就忘掉一件事", "《渡口》梗概"),
        ("可以", "渡船只在夜里开"),
        ("继续", "摆渡人，三十岁"),
        ("好的", "夜渡5"),
        ("每章三百字就够了", "记下了写作要求"),
        ("写下一章", "第1章记下了"),
        ("写2到3章", "第3章记下了"),
    ):
        if words == "1A 2C":
            server.kill()
            server.start()
        chat.say(words)
        last = chat.wait_for(awaited, 60, after=last)
    assert novelist.purposes.count("talk") == 3 and "送走亡妻" in novelist.prompts["brief"][0]
