"""What `inkroom doctor` is told of each way in which an app is set up wrong."""

import re

import pytest

from core.text.strings import has_chinese
from handlers.feishu.diagnostics import check
from tests.servers import free_port


def troubles(feishu, language="en", **changes):
    """All but the last check, which cannot be tried."""
    checks = check(feishu.settings(**changes), language)
    assert feishu.app_secret not in str(checks) and "ticket" not in str(checks)
    return [one for one in checks if one.outcome != "ok" and "200340" not in one.message]


@pytest.mark.parametrize("transport", ["webhook", "socket"])
def test_a_sound_app_passes_for_two_calls_and_is_told_of_200340(feishu, transport):
    *tried, buttons = check(feishu.settings(transport=transport), "en")
    assert [one.outcome for one in tried] == ["ok"] * 4
    assert buttons.outcome == "warning" and "200340" in buttons.message and "card.action.trigger" in buttons.message
    assert ("long connection" in buttons.message) == (transport == "socket")
    assert (feishu.counted_calls, feishu.messages, feishu.sockets.connections) == (2, {}, 0)


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize(
    ("switch", "value", "outcome", "zh", "en"),
    [
        ("right_domain", False, "failed", "https://open.larksuite.com", "1000040351"),
        ("ip_allowed", False, "failed", "白名单", "allow-list"),
        ("quota", 0, "failed", "额度已用完", "used up"),
        ("has_bot", False, "failed", "添加机器人", "Bot capability"),
        ("published", False, "warning", "创建版本", "Create a version"),
    ],
)
def test_each_fault_comes_once_with_its_fix(feishu, language, switch, value, outcome, zh, en):
    setattr(feishu, switch, value)
    [trouble] = troubles(feishu, language, transport="socket" if language == "zh" else "webhook")
    assert trouble.outcome == outcome and {"zh": zh, "en": en}[language] in trouble.message
    assert has_chinese(trouble.subject) == has_chinese(trouble.message) == (language == "zh")


@pytest.mark.parametrize(("setting", "value"), [("app_secret", "hunter2-hunter2"), ("app_id", "cli_other")])
def test_wrong_credentials_end_the_checks(feishu, setting, value):
    [only] = check(feishu.settings(**{setting: value}), "en")
    assert only.outcome == "failed" and "INKROOM_FEISHU__APP_SECRET" in only.message and value not in only.message


def test_an_address_that_is_not_feishu(feishu):
    for address in (feishu.bot_url, f"{feishu.url}/open-apis", f"http://127.0.0.1:{free_port()}"):
        [trouble] = troubles(feishu, base_url=address)
        assert trouble.outcome == "failed" and "INKROOM_FEISHU__BASE_URL" in trouble.message


@pytest.mark.parametrize(
    ("scope", "outcome", "loss"),
    [("im:message:send_as_bot", "failed", "cannot reply"), ("docs:document:import", "warning", "gives a file")],
)
def test_a_missing_scope_is_named_with_what_it_costs(feishu, scope, outcome, loss):
    feishu.scopes.remove(scope)
    [trouble] = troubles(feishu)
    assert trouble.outcome == outcome
    assert all(words in trouble.message for words in (f"Without {scope},", loss, "/app/cli_standin/auth"))


def test_a_broader_scope_does_as_well(feishu):
    feishu.scopes ^= {"im:message:send_as_bot", "im:message:readonly", "im:message"}
    assert troubles(feishu) == []


def test_the_narrow_scope_for_uploads_does_as_well(feishu):
    feishu.scopes ^= {"im:resource", "im:resource:upload"}
    assert troubles(feishu) == []


def test_scopes_that_cannot_be_listed_only_warn(feishu):
    feishu.fail(987654, on="list_scopes")
    [trouble] = troubles(feishu)
    assert trouble.outcome == "warning" and "987654" in trouble.message


@pytest.mark.parametrize("fault", [987654, 99991401, 230006, "rate_limit", "bad_gateway"])
def test_in_chinese_no_fault_is_told_in_english(feishu, fault):
    feishu.fail(fault, on="list_scopes")
    [told] = [one.message for one in check(feishu.settings(), "zh") if one.subject == "飞书权限"]
    assert "都已开通" not in told and not re.search("[a-z]+ [a-z]+", told)
