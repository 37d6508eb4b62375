import re
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest

from config.loading import load_settings
from handlers.cli.doctor.mending import mend_scopes
from handlers.feishu import registration
from handlers.feishu.registration import FeishuRegistration, addons
from handlers.feishu.scopes import DOC_TEXT, SEND
from handlers.feishu.sdk import sdk
from handlers.registration import Registration
from handlers.wecom.aibot.registration import BotRegistration
from tests.handlers.feishu.test_webhook import EXPECTED, event
from tests.standins.feishu import FeishuStandIn

REHEARSING = ("en", "rehearsal")


@pytest.fixture(autouse=True)
def addresses(monkeypatch, feishu, bot):
    for name, value in (feishu.accounts.env() | bot.scan.env()).items():
        monkeypatch.setenv(name, value)


def scans(feishu, **how):
    """The person scans the last link on the screen."""
    screen = sys.stdout
    feishu.accounts.meanwhile = lambda: feishu.accounts.scan(
        re.findall(r"\S+user_code\S+", screen.getvalue())[-1], **how
    )


def test_a_scan_creates_the_feishu_app_through_a_rough_wait(setup, feishu, doctor, monkeypatch):
    monkeypatch.setattr(registration, "SLOW_DOWN_SECONDS", 0.01)
    chat, feishu.scopes = feishu.private("lin"), set()
    feishu.accounts.next_polls = ["authorization_pending", "slow_down", "bad_gateway"]
    scans(feishu)
    shown = setup(*REHEARSING, "8")
    assert load_settings().feishu == feishu.settings() and not load_settings().access.people
    assert "█" in shown and "It has sent you a message" in shown and chat.wait_for("this is Inkroom")
    assert feishu.app_secret not in shown and feishu.accounts.device_code not in shown
    assert "Every scope" in doctor().of("feishu")
    heard = {event(name)["header"]["event_type"] for name in EXPECTED if EXPECTED[name]}
    assert heard <= {*feishu.accounts.events, *feishu.accounts.callbacks}


def test_slow_down_lengthens_the_wait(feishu):
    feishu.accounts.interval, feishu.accounts.next_polls = 2, ["slow_down"]
    scan = FeishuRegistration(load_settings())
    assert (scan.poll(), scan.interval) == (None, 7)


def test_the_link_is_the_one_that_the_sdk_makes(feishu):
    ours, theirs = dict(parse_qsl(urlsplit(FeishuRegistration(load_settings()).link).query)), {}

    def scan(code):
        theirs.update(parse_qsl(urlsplit(code["url"]).query))
        feishu.accounts.scan(code["url"])

    options = {"app_preset": {"name": ours["name"], "desc": ours["desc"]}, "addons": addons(), "create_only": True}
    made = sdk().register_app(scan, source="inkroom", domain=feishu.url, lark_domain=feishu.url, **options)
    assert made["client_id"] == feishu.app_id and ours | {"user_code": ""} == theirs | {"user_code": ""}


def test_a_company_on_lark_gets_its_address(setup, feishu, monkeypatch):
    with FeishuStandIn(transport="socket") as lark:
        monkeypatch.setenv("INKROOM_SCAN__LARK_URL", lark.url)
        scans(feishu, lark=lark)
        assert "may have to approve" in setup(*REHEARSING, "feishu-scan")
        assert load_settings().feishu == lark.settings()


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ({"next_polls": ["access_denied"]}, "declined"),
        ({"next_polls": ["expired_token"]}, "has expired"),
        ({"expires_in": 0.1}, "has expired"),
        ({"next_polls": ["invalid_client"]}, "refused the scan (invalid_client)"),
        ({"expires_in": 0.1, "next_polls": ["bad_gateway"] * 9}, "no usable answer"),
        ({"methods": ["private_key_jwt"]}, "does not offer"),
    ],
)
def test_a_failed_scan_says_why_and_manual_entry_is_still_there(setup, feishu, trouble, said):
    vars(feishu.accounts).update(trouble)
    assert said in setup(*REHEARSING, "8", "feishu", feishu.app_id, feishu.app_secret, feishu.url)
    assert load_settings().feishu == feishu.settings()


def test_ctrl_c_during_the_wait_saves_no_platform(setup, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Registration, "wait", interrupted)
    assert "Stopped" in setup(*REHEARSING, "8", status=130) and not load_settings().feishu


@pytest.mark.parametrize("listed", ["people", "chats"])
def test_whoever_scanned_is_added_to_the_list_in_force(setup, feishu, settings_file, listed):
    settings_file.write_text(f'[access]\n{listed} = "first"\n')
    chat = feishu.private("lin")
    scans(feishu)
    setup(*REHEARSING, "8")
    wanted = {"people": (), "chats": ()} | {listed: ("first", "ou_lin" if listed == "people" else chat.id)}
    assert load_settings().access.model_dump(include=set(wanted)) == wanted


def test_a_list_in_the_environment_is_named(setup, feishu, monkeypatch):
    monkeypatch.setenv("INKROOM_ACCESS__PEOPLE", "first")
    scans(feishu)
    assert "the id to add to INKROOM_ACCESS__PEOPLE" in setup(*REHEARSING, "8")


def test_a_wecom_bot_after_an_expired_code_and_not_replaced_unasked(setup, bot, monkeypatch):
    monkeypatch.setattr(BotRegistration, "interval", 0.02)
    with monkeypatch.context() as patch:
        patch.setattr(BotRegistration, "seconds", 0.1)
        assert "has expired" in setup(*REHEARSING, "9", "none")
    bot.scan.confirmed = True
    assert bot.secret not in setup(*REHEARSING, "9")
    saved, code = load_settings().wecom_bot, bot.scan.code
    assert (saved.id, saved.secret.get_secret_value(), saved.url) == (bot.id, bot.secret, bot.url)
    assert "Replace it?" in setup(*REHEARSING, "9", "n", "none", "n") and bot.scan.code == code


def test_the_doctor_mends_a_missing_scope(feishu, doctor, monkeypatch, capsys):
    monkeypatch.delenv("INKROOM_SCAN__FEISHU_URL")
    for name, value in (feishu.env() | {"INKROOM_LANGUAGE": "en"}).items():
        monkeypatch.setenv(name, value)
    feishu.scopes = {*addons()["scopes"]["tenant"], "their:own"} - {SEND}
    assert "doctor --mend" in doctor().of("feishu")
    feishu.accounts.next_polls = ["access_denied"]
    scans(feishu)
    for said in ("declined", "Confirmed", "nothing to scan"):
        mend_scopes()
        assert said in capsys.readouterr().out
    assert doctor().ok and {SEND, "their:own"} <= feishu.scopes
    feishu.scopes -= {DOC_TEXT}
    mend_scopes()
    assert DOC_TEXT in feishu.scopes
