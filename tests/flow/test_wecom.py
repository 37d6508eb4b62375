"""The real server on PostgreSQL and Redis, between stand-ins for WeCom and for a model."""

import json

import psycopg
import pytest
import requests

from tests.product import Server, inkroom
from tests.servers import eventually
from tests.standins.model import Hang, ModelStandIn
from tests.standins.novelist import LANTERN, Novelist, chapter_text
from tests.standins.wecom import WecomStandIn


@pytest.fixture
def world(postgres_url, redis_url):
    novelist, stores = Novelist(), {"INKROOM_DATABASE_URL": postgres_url, "INKROOM_REDIS_URL": redis_url}
    with WecomStandIn() as wecom, ModelStandIn(novelist) as model, Server(wecom.env() | model.env() | stores) as server:
        wecom.bot_url = server.url
        yield wecom, novelist, server
        assert "Traceback" not in server.log
        assert not wecom.dropped and not wecom.refused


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
    [task] = json.loads(inkroom("tasks", "-w", "渡口", "--json", env=server.env).stdout)
    assert task["status"] == "completed"
    assert novelist.purposes == ["brief", "world", "cast", "outline", "draft", "review", "extract", "extract"]
