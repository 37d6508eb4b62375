import gzip
import json
from pathlib import Path

import pytest
from aiohttp import web

from config.settings import Settings, WecomSettings
from handlers.channel import MAX_REQUEST_BYTES
from handlers.wecom.webhook import routes
from tests.handlers.wecom.conftest import RecordingInbox
from tests.standins.serving import serving
from tests.standins.wecom import crypto
from tests.standins.wecom.callbacks import Callback, call_bot, signed_query

FIXTURES = Path(__file__).parent / "fixtures"
# The first two are WeCom's published samples.
VECTORS = json.loads((FIXTURES / "vectors.json").read_text())
UNSUPPORTED = {"kind": "message", "unreadable": "unsupported", "text": ""}
MEANINGS = {
    "text": {"kind": "message", "text": "/new 渡口 一个摆渡人发现每位乘客都已死去", "unreadable": ""},
    "voice": {"kind": "message", "spoken": True, "unreadable": ""},
    **dict.fromkeys(["image", "video", "location", "link"], UNSUPPORTED),
    "file": {
        "kind": "message",
        "attachments": ({"name": "旧稿.txt", "source": {"media_id": "media-1"}, "seconds": 0},),
    },
    "enter_agent": {"kind": "opened"},
    "subscribe": {"kind": "opened"},
    "card_click": {"kind": "click", "text": "/write 2", "workspace": "w1", "message_id": "card-1"},
    "card_menu_click": {"kind": "click", "text": "/tasks"},
    "card_selection": {"kind": "click", "text": "/forget 8", "workspace": "w1"},
    **dict.fromkeys(["unsubscribe", "menu_click", "location_report", "inactive_alert", "close_inactive_agent"]),
}


def fixture(name):
    return (FIXTURES / f"{name}.xml").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.xml")))
def test_each_kind_of_callback_is_acked_and_understood(wecom, inbox, name):
    callback = Callback(wecom, fixture(name)).deliver().redeliver()
    assert (callback.statuses, callback.reply) == ([200, 200], b"")
    if MEANINGS[name] is None:
        assert inbox.events == []
        return
    [event] = inbox.events
    expected = MEANINGS[name] | {"sender": "linyu", "sender_name": "LinYu", "is_group": False}
    assert event.model_dump(include=set(expected)) == expected
    assert event.chat_key == f"wecom:{wecom.corp_id}.{wecom.agent_id}:linyu"
    assert bool(inbox.answered) == (event.kind == "click")


def test_the_stand_ins_cipher_matches_the_vectors():
    key = VECTORS["aes_key"]
    for name in ("url_check", "message", "empty_receive_id"):
        query, cipher_text = VECTORS[name]["query"], VECTORS[name]["cipher_text"]
        assert crypto.sign(VECTORS["token"], query["timestamp"], query["nonce"], cipher_text) == query["msg_signature"]
    assert crypto.decrypt(key, VECTORS["url_check"]["cipher_text"]) == ("1616140317555161061", VECTORS["receive_id"])
    plain = '{"msgtype":"text","text":{"content":"写第一章"}}'
    assert crypto.encrypt(key, plain, "", b"0123456789abcdef") == VECTORS["empty_receive_id"]["cipher_text"]


def test_the_webhook_reads_wecoms_published_samples(wecom, monkeypatch):
    monkeypatch.setattr("handlers.wecom.webhook.MAX_AGE_SECONDS", float("inf"))  # they date from 2014
    sample = {
        "corp_id": VECTORS["receive_id"],
        "agent_id": 218,
        "token": VECTORS["token"],
        "aes_key": VECTORS["aes_key"],
    }
    inbox, app = RecordingInbox(), web.Application()
    app.add_routes(routes(WecomSettings(**wecom.settings() | sample), inbox))
    check, message = VECTORS["url_check"], VECTORS["message"]
    with serving(app) as wecom.bot_url:
        for echo in (check["cipher_text"], check["cipher_text"].replace("+", " ")):
            assert call_bot(wecom, "GET", check["query"] | {"echostr": echo}).content == b"1616140317555161061"
        call_bot(wecom, "POST", message["query"], f"<xml><Encrypt>{message['cipher_text']}</Encrypt></xml>")
    assert [(event.sender, event.text, event.message_id) for event in inbox.events] == [
        ("mycreate", "hello", "4561255354251345929")
    ]


def test_the_stand_ins_variables_configure_the_app(wecom, monkeypatch):
    for name, value in wecom.env().items():
        monkeypatch.setenv(name, value)
    assert Settings().wecom == WecomSettings(**wecom.settings())


@pytest.mark.parametrize(
    ("name", "value", "setting"),
    [("token", "Other", "TOKEN"), ("aes_key", "b" * 42 + "A", "AES_KEY"), ("corp_id", "wwother", "CORP_ID")],
)
def test_other_keys_are_refused_and_the_log_names_the_setting(wecom, inbox, chat, caplog, name, value, setting):
    assert wecom.check_url()
    setattr(wecom, name, value)
    assert not wecom.check_url()
    assert chat.say("/write").status == 403
    assert inbox.events == []
    assert f"INKROOM_WECOM__{setting}" in caplog.text


@pytest.mark.parametrize(
    "change", [{"msg_signature": None}, {"msg_signature": "签名"}, {"nonce": "1"}, {"timestamp": ""}]
)
def test_a_changed_query_is_refused(wecom, inbox, change):
    query, body = Callback(wecom, fixture("text")).sealed()
    assert call_bot(wecom, "POST", query | change, body).status_code == 403
    assert inbox.events == []


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("ww0123456789abcdef", "wwother", 403),
        ("1000002", "1000003", 403),
        ("<AgentID>1000002</AgentID>", "", 400),
        ("LinYu", "@all", 400),
        ("LinYu", "LinYu|boss", 400),
        ("LinYu", "", 400),
        ("MsgId", "Other", 400),
        ("</xml>", "<Content>twice</Content></xml>", 400),
        ("</xml>", "", 400),
        ("</xml>", "<a>" * 20 + "</a>" * 20 + "</xml>", 400),
        ("</xml>", "<a/>" * 600 + "</xml>", 400),
        ("<xml>", "<!DOCTYPE xml><xml>", 400),
        ("<xml>", '<?xml version="1.0"?><!DOCTYPE xml [<!ENTITY a "b">]><xml>', 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_signed_message_with_wrong_contents_stores_nothing(wecom, inbox, old, new, status):
    assert Callback(wecom, fixture("text").replace(old, new)).redeliver().status == status
    assert inbox.events == []


@pytest.mark.parametrize(
    "body",
    [b"", b"{}", b"\xff\xfe", b"<xml></xml>", b"<xml><Encrypt><a/></Encrypt></xml>", b"<xml>" + b"<a>" * 100_000],
    ids=lambda body: repr(body[:20]),
)
def test_a_malformed_body_stores_nothing(wecom, inbox, body):
    assert call_bot(wecom, "POST", signed_query(wecom, ""), body).status_code == 400
    assert inbox.events == []


@pytest.mark.parametrize("cipher_text", ["====", "AAAA", "密文", "A" * 22 + "==", "A" * 64])
def test_signed_junk_stores_nothing(wecom, inbox, cipher_text):
    body = f"<xml><Encrypt>{cipher_text}</Encrypt></xml>".encode()
    assert call_bot(wecom, "POST", signed_query(wecom, cipher_text), body).status_code == 403
    assert inbox.events == []


def test_an_oversized_body_stores_nothing_however_it_is_sent(wecom, inbox):
    query, body = Callback(wecom, fixture("text")).sealed()
    padded = body + b" " * MAX_REQUEST_BYTES
    assert call_bot(wecom, "POST", query, padded).status_code == 413
    assert call_bot(wecom, "POST", query, iter([padded])).status_code == 413
    assert call_bot(wecom, "POST", query, gzip.compress(padded), {"Content-Encoding": "gzip"}).status_code == 413
    assert inbox.events == []


@pytest.mark.parametrize(
    "text",
    [
        "　　渡口起雾了。\n\n　　他没有回头。 \n",
        "甲\x0b乙\x1b丙\uffff\ufdd00041",
        "<!DOCTYPE html> ]]> &amp; </xml>",
        " ",
        "🌊𠮷",
    ],
)
def test_text_arrives_as_it_was_typed(inbox, chat, text):
    chat.say(text)
    assert [event.text for event in inbox.events] == [text]


def test_a_slow_ack_and_three_deliveries_make_one_message(wecom, inbox, chat):
    wecom.callback_seconds, inbox.stalls = 0.5, 2
    assert chat.say("/write").statuses == [None, None, 200]
    assert len(inbox.events) == 1


def test_a_callback_from_longer_ago_than_its_dedupe_key_is_sure_to_be_kept_is_refused(wecom, inbox):
    wecom.advance(-13 * 3600)
    try:
        assert Callback(wecom, fixture("text")).redeliver().status == 403
    finally:
        wecom.advance(13 * 3600)
    assert inbox.events == []


def test_the_same_words_twice_are_two_messages(inbox, chat):
    chat.say("/tasks")
    chat.say("/tasks")
    assert len(inbox.events) == 2


def test_different_clicks_in_one_second_are_all_kept(wecom, inbox):
    click = fixture("card_selection")
    changes = [("", ""), ("card-1", "card-2"), ("[0,", "[1,"), ("CDATA[1]", "CDATA[0]"), ("LinYu", "Shen")]
    for old, new in [*changes, ("LinYu", "LINYU"), ("rc-1", "rc-2")]:
        Callback(wecom, click.replace(old, new)).deliver()
    assert len(inbox.events) == len(changes)


@pytest.mark.parametrize(
    ("old", "new"), [("SelectedItems", "Other"), ("CDATA[1]", "CDATA[-1]"), ('[0,"w1",', "keep:"), ('"/forget 8"', "8")]
)
def test_a_click_that_names_no_command_is_never_guessed_at(wecom, inbox, old, new):
    assert Callback(wecom, fixture("card_selection").replace(old, new)).deliver().statuses == [200]
    assert inbox.events == []


@pytest.mark.parametrize("name", ["text", "card_click"])
def test_nothing_is_acked_until_it_is_stored(wecom, inbox, name):
    inbox.failures = 2
    assert Callback(wecom, fixture(name)).deliver().statuses == [503, 503, 200]
    assert len(inbox.events) == 1
