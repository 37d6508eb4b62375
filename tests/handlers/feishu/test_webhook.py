import base64
import gzip
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests

from bot.inbound import Attachment, Mention
from handlers.channel import MAX_REQUEST_BYTES
from handlers.feishu import intake
from handlers.feishu.envelope import is_signed, unseal
from tests.standins.feishu import FeishuStandIn
from tests.standins.feishu.crypto import seal, signature_headers
from tests.standins.feishu.events import post

FIXTURES = Path(__file__).with_name("fixtures")
KEY = FeishuStandIn.encrypt_key
HOUR = 3600
HANDSHAKE = {"type": "url_verification", "challenge": "c1", "token": FeishuStandIn.verification_token}

MANUSCRIPT = (Attachment(name="渡口.txt", source={"message_id": "om_1", "file_key": "file_1"}),)
UNSUPPORTED = {"text": "", "unreadable": "unsupported", "attachments": ()}
EXPECTED = {
    "message_text": {
        "kind": "message",
        "chat_key": "feishu:cli_standin:oc_1",
        "dedupe_key": "om_1",
        "sender": "ou_lin",
        "is_group": False,
        "addressed": True,
        "thread": "",
        "text": "/new 渡口 一个摆渡人",
    },
    "message_mentions": {"is_group": True, "text": "@Inkroom /role @周宁 编辑"},
    "message_quote": {"quoted_id": "om_0", "thread": ""},
    "message_topic_start": {"thread": "om_1"},
    "message_topic_reply": {"thread": "om_0", "quoted_id": ""},
    "message_topic_without_id": {"thread": "om_1", "is_group": True},
    "message_post": {"text": "@Inkroom /write 3\n参考这篇 (https://example.com/a)\n慢一点", "unreadable": ""},
    "message_post_picture": {"text": "地图\n\n照这个写", "unreadable": "unsupported"},
    "message_post_files": {"text": "/import", "attachments": MANUSCRIPT, "unreadable": ""},
    "message_file": {"text": "", "attachments": MANUSCRIPT},
    "message_interactive": {"text": "通知\n周五交稿"},
    **{f"message_{kind}": UNSUPPORTED for kind in ("folder", "image", "media", "sticker", "share_chat")},
    "message_audio": {"text": "", "spoken": True, "unreadable": ""},
    "message_merge_forward": {"text": "", "forwarded": True, "unreadable": ""},
    **{f"message_{kind}": None for kind in ("everyone", "group_talk", "from_bot", "system", "emptied")},
    "bot_added": {"kind": "joined", "is_group": True, "sender": "ou_lin", "dedupe_key": "e1", "chat": "oc_1"},
    "user_left": {"kind": "departed", "mentions": (Mention(user="ou_zhou", name="周宁"),), "chat_name": "渡口编辑部"},
    "bot_removed": {"kind": "left"},
    "disbanded": {"kind": "left"},
    "chat_entered": {"kind": "opened", "is_group": False, "sender": "ou_lin"},
    "click": {"kind": "click", "text": "/pin 7", "workspace": "w1", "message_id": "om_2", "is_group": None},
    "form": {"kind": "click", "text": "/memory edit 7 他左手有疤", "thread": "om_0", "sender": "ou_lin"},
    "click_foreign": None,
    "recalled": None,
    "menu": {"kind": "message", "text": "/write", "sender": "ou_lin", "is_group": False},
}


def event(name="message_text", age=0, **header):
    payload = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    payload["header"] |= {"create_time": str(int((time.time() - age) * 1000))} | header
    return payload


def message(**changes):
    payload = event()
    payload["event"]["message"] |= changes
    return payload


def sealed(payload, key=KEY):
    return seal(json.dumps(payload).encode(), key)


def send(feishu, body, signed_with=KEY, headers=None):
    signature = signature_headers(body, signed_with, "1700000000", "n1") if signed_with else {}
    return requests.post(f"{feishu.bot_url}/feishu", data=body, headers=signature | (headers or {}), timeout=5)


def test_both_sides_agree_with_the_vector_from_the_sdk():
    plain = b'{"challenge":"c1","token":"vt","type":"url_verification"}'
    body = (
        b'{"encrypt":"AAECAwQFBgcICQoLDA0ODwItWZU01af3eE8IBCHHhrQO/5HYn2lkEWfKd775fFihHfaTq1XmVqiB2+vyoht96BtZXjvG2CQi'
        b'Qr2/hoe2sak="}'
    )
    headers = signature_headers(body, "ek", "1700000000", "n1")
    assert headers["X-Lark-Signature"] == "5e387424a5f22782d6f14e3c8b4ff8cd6af78089da33bd4bd83b0f5ef1288909"
    assert seal(plain, "ek", iv=bytes(range(16))) == body
    assert is_signed(headers, body, "ek")
    assert unseal(body, "ek") == json.loads(plain)


@pytest.mark.parametrize("name", sorted({path.stem for path in FIXTURES.glob("*.json")} | set(EXPECTED)))
def test_each_kind_of_event(feishu, inbox, name):
    assert post(feishu, event(name)).status_code == 200
    expected = EXPECTED[name]
    seen = [{field: getattr(incoming, field) for field in expected or ()} for incoming in inbox.received]
    assert seen == ([expected] if expected else [])
    assert feishu.calls == []


def test_the_bot_gets_a_command_without_its_own_mention(feishu, inbox, channel):
    post(feishu, event("message_mentions"))
    incoming = channel.fetch(inbox.received[0]).incoming
    assert (incoming.text, incoming.mentions) == ("/role @周宁 编辑", (Mention(user="ou_zhou", name="周宁"),))


def test_the_handshake_needs_no_signature(feishu, inbox):
    assert feishu.handshake()
    assert inbox.received == []


def test_every_forgery_gets_the_same_refusal(feishu, inbox, caplog):
    good = sealed(event())
    handshake = {"challenge": "c", "token": feishu.verification_token, "type": "url_verification"}
    bad_padding = json.dumps({"encrypt": base64.b64encode(bytes(48)).decode()}).encode()
    responses = [
        send(feishu, good, None),
        send(feishu, good, "another key"),
        send(feishu, good, headers={"X-Lark-Request-Nonce": "n2"}),
        send(feishu, good, headers={"X-Lark-Signature": "é", "X-Lark-Request-Nonce": "ÿ"}),
        send(feishu, json.dumps(event()).encode(), None),
        send(feishu, json.dumps(handshake).encode(), None),
        send(feishu, sealed(handshake | {"token": "guess"}), None),
        send(feishu, sealed(handshake, "another key"), None),
        send(feishu, bad_padding, None),
        send(feishu, b"[" * 100_000, None),
        send(feishu, b"", None),
        *(send(feishu, sealed(event(token=token))) for token in ("guess", "", None, 7, "令牌\ud800")),
        send(feishu, sealed(event(app_id="cli_other"))),
        send(feishu, sealed(event(age=13 * HOUR))),
        send(feishu, sealed(event("click", create_time=str(int((time.time() - 13 * HOUR) * 1e6))))),
    ]
    assert {(response.status_code, response.text) for response in responses} == {(401, "401: Unauthorized")}
    assert inbox.received == []
    assert "INKROOM_FEISHU__VERIFICATION_TOKEN" in caplog.text
    assert KEY not in caplog.text and feishu.verification_token not in caplog.text


def test_malformed_requests_store_nothing(feishu, inbox):
    nested = event()
    nested["event"]["extra"] = json.loads("[" * 40 + "]" * 40)
    form = event("form")
    form["event"]["action"]["form_value"]["text_0"] = ["a"]
    payloads = [
        [],
        nested,
        form,
        event() | {"event": None},
        event(event_id=""),
        message(chat_id=7),
        message(message_id=""),
        message(mentions="everyone"),
        message(content="{"),
        message(content='{"text": 7}'),
        message(content="[" * 50_000),
        message(message_type="post", content='{"content": ["flat"]}'),
        message(message_type="file", content="{}"),
    ]
    bodies = [b"not json", b'{"encrypt": 7}', b'{"encrypt": "AAAA"}', seal(b"\xff", KEY), *map(sealed, payloads)]
    assert [send(feishu, body).status_code for body in bodies] == [400] * len(bodies)
    assert inbox.received == []


def test_a_body_that_breaks_off_leaves_no_trace_on_the_next(feishu, inbox):
    whole = base64.b64decode(json.loads(sealed(event()))["encrypt"])
    for length in (0, 7, 16, 40, len(whole) - 16):
        broken = json.dumps({"encrypt": base64.b64encode(whole[:length]).decode()}).encode()
        assert [send(feishu, body).status_code for body in (broken, sealed(event()))] == [400, 200]
    assert [incoming.text for incoming in inbox.received] == [EXPECTED["message_text"]["text"]] * 5


def test_a_null_is_the_same_as_a_missing_field(feishu, inbox):
    assert post(feishu, message(mentions=None, parent_id=None, thread_id=None)).status_code == 200
    post(feishu, event())
    with_nulls, without = inbox.received
    assert with_nulls == without


def test_oversized_requests_store_nothing(feishu, inbox):
    body = sealed(message(content=json.dumps({"text": "a" * MAX_REQUEST_BYTES})))
    signature = signature_headers(body, KEY, "1", "n")
    assert send(feishu, body).status_code == 413
    assert send(feishu, iter([body]), None, signature).status_code == 413
    assert send(feishu, gzip.compress(body), None, signature | {"Content-Encoding": "gzip"}).status_code == 413
    assert inbox.received == []


def test_the_last_redelivery_has_the_same_key(feishu, inbox):
    feishu.advance(-7.2 * HOUR)
    said = feishu.private().say("/write")
    feishu.advance(7.2 * HOUR)
    assert said.redeliver(new_event_id=True) == 200
    assert [incoming.dedupe_key for incoming in inbox.received] == [said.id, said.id]


@pytest.mark.parametrize("create_time", [None, "", "2026-01-01 08:00:00", "0", {}, "9" * 5000])
def test_odd_times_are_tolerated(feishu, inbox, create_time):
    feishu.date_timestamps = True
    assert post(feishu, event(create_time=create_time)).status_code == 200
    assert len(inbox.received) == 1


def test_an_event_of_the_old_kind_is_acknowledged(feishu, inbox):
    payload = {"uuid": "u1", "token": feishu.verification_token, "type": "event_callback", "event": {}}
    assert (post(feishu, payload).status_code, inbox.received) == (200, [])


def test_text_that_a_database_cannot_hold_is_cleaned(feishu, inbox):
    assert post(feishu, message(content=json.dumps({"text": "渡\x00口\ud800"}))).status_code == 200
    assert inbox.received[0].text == "渡口"


@pytest.mark.parametrize("name", ["message_text", "click"])
def test_no_ack_unless_the_event_is_stored(feishu, inbox, name):
    inbox.broken = True
    response = post(feishu, event(name))
    assert response.status_code == 500
    assert "database" not in response.text


def test_a_click_is_answered_with_a_toast_alone(feishu):
    assert post(feishu, event("click")).json() == {"toast": {"type": "info", "content": "已收到"}}


def test_a_slow_click_is_answered_and_still_stored(feishu, inbox, monkeypatch):
    monkeypatch.setattr(intake, "CLICK_SECONDS", 0.01)
    inbox.delay = 0.2
    assert "click again" in post(feishu, event("click")).json()["toast"]["i18n"]["en_us"]
    while not inbox.received:
        time.sleep(0.02)
    assert inbox.received[0].text == "/pin 7"


def test_a_server_loads_no_sdk_before_it_needs_it():
    code = (
        "import sys, handlers.server, handlers.platforms, handlers.cli.serving;"
        "import handlers.cli.doctor.command, handlers.cli.setup.command;"
        "print(any(name in sys.modules for name in ('lark_oapi', 'wechatpy')))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
