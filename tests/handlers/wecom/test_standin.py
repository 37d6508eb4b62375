"""The other tests prove little unless the stand-in really is strict."""

import json

import pytest
import requests


@pytest.fixture
def post(wecom, chat):
    token = requests.get(f"{wecom.base_url}gettoken", {"corpid": wecom.corp_id, "corpsecret": wecom.secret}).json()

    def post(endpoint="message/send", escaped=False, **body):
        data = json.dumps({"touser": "LinYu", "agentid": wecom.agent_id} | body, ensure_ascii=escaped).encode()
        return requests.post(wecom.base_url + endpoint, data, params={"access_token": token["access_token"]}).json()

    return post


def text(content, kind="text"):
    return {"msgtype": kind, kind: {"content": content}}


def card(*keys):
    buttons = [{"text": "好", "key": key} for key in keys]
    fields = {"card_type": "button_interaction", "task_id": "t1", "button_list": buttons}
    return {"msgtype": "template_card", "template_card": fields}


def test_it_cuts_text_makes_links_and_skips_strangers_without_an_error(post, chat):
    answer = post(**text("雾" * 700), touser="LinYu|Nobody")
    post(**text('<a href="https://example.com">点我</a>'))
    assert (answer["errcode"], answer["invaliduser"]) == (0, "nobody")
    assert [(shown.text, shown.links) for shown in chat.messages] == [
        ("雾" * 682, []),
        ("点我", ["https://example.com"]),
    ]


@pytest.mark.parametrize(
    "body",
    [card(*"abcdefg"), card("a", "a"), card("k" * 1025), text("雾" * 700, "markdown"), text("雾") | {"escaped": True}],
)
def test_it_refuses_what_wecom_refuses(post, chat, body):
    assert post(**body)["errcode"] != 0
    assert chat.messages == []


def test_a_wechat_reader_is_shown_no_card(wecom, post, chat):
    chat.in_wechat = True
    assert post(**card("a"))["errcode"] == 0
    with pytest.raises(AssertionError, match="shown nothing new"):
        chat.wait_for("好", timeout=0)


def test_a_response_code_works_once(post, chat):
    update = {"response_code": post(**card("a"))["response_code"], "button": {"replace_name": "已保存"}}
    assert [post("message/update_template_card", **update)["errcode"] for _ in range(2)] == [0, 60140]
    assert chat.messages[0].buttons == ["已保存"]
