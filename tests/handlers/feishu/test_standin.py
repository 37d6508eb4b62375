"""The other tests mean something only if the stand-in refuses what Feishu refuses."""

import uuid

import pytest

from handlers.channel import ContentRejected, Destination, TryLater


def markdown(content):
    return {"tag": "markdown", "content": content}


def send(channel, chat, *elements):
    part = {"msg_type": "interactive", "content": {"schema": "2.0", "body": {"elements": list(elements)}}}
    channel.send(Destination(chat.id, ""), part, uuid.uuid4().hex)


@pytest.mark.parametrize(
    ("elements", "words"),
    [
        ([markdown("雾" * 10_001)], "230025"),
        ([markdown("雾")] * 201, "11310"),
        ([markdown("|a|\n|-|\n|b|")] * 4, "table number"),
        ([markdown("![x](https://example.com/a.png)")], "200570"),
        ([markdown("<at id=nobody></at>")], "100290"),
        ([markdown("雾") | {"colour": "red"}], "unknown property"),
        ([markdown("雾") | {"element_id": "a"}] * 2, "duplicate"),
        ([{"tag": "note", "elements": []}], "200861"),
        ([{"tag": "column_set", "columns": [markdown("雾")]}], "column_set"),
        ([{"tag": "form", "name": "f", "elements": [{"tag": "input"}]}], "200530"),
        ([{"tag": "form", "name": "f", "elements": []}], "submit"),
        ([{"tag": "input", "max_length": 1001}], "too long"),
    ],
)
def test_bad_cards_are_refused(feishu, channel, elements, words):
    chat = feishu.group()
    with pytest.raises(ContentRejected, match=words):
        send(channel, chat, *elements)
    assert (chat.messages, feishu.counted_calls) == ([], 0)


def test_unescaped_markup_takes_effect(feishu, channel):
    chat = feishu.group()
    send(channel, chat, markdown("<at id=all></at>*雾*"))
    assert (chat.messages[0].text, chat.messages[0].live_markup[0]) == ("雾", "<at id=all>")


def test_a_sixth_message_in_a_second_is_refused(feishu, channel):
    moment, chat = feishu.now(), feishu.group()
    feishu.now = lambda: moment
    with pytest.raises(TryLater, match="230020"):
        for _ in range(6):
            send(channel, chat, markdown("雾"))
    assert len(chat.messages) == 5


def test_waiting_ignores_people_and_what_came_before(feishu, channel):
    chat = feishu.group()
    send(channel, chat, markdown("雾"))
    said = chat.say("雾")
    assert chat.wait_for("雾") is chat.messages[0]
    with pytest.raises(AssertionError, match="never shown"):
        chat.wait_for("雾", timeout=0, after=said)
