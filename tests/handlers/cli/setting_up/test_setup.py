import os
import pty
import re
import select
import signal
import stat
import subprocess
import tomllib
from pathlib import Path

import pytest

from config.loading import load_settings
from handlers.diagnostics.pasted_values import tidy, tidy_api_address
from tests.product import CHECKOUT, COMMAND, environment, inkroom
from tests.standins.model import KEY, NAME, NO_BALANCE

ENTER = ""
REHEARSING = ("en", "rehearsal")


def connecting(model):
    return "generic", model.url, KEY, NAME


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  “sk-abc”\u3000\r", "sk-abc"),
        ("\u200bｓｋ－ａｂｃ。", "sk-abc"),
        ("\x1b[200~sk-abc\x1b[201~", "sk-abc"),
        ('export OPENAI_API_KEY="sk-abc"', "sk-abc"),
        ('"api_key": "sk-abc",', "sk-abc"),
        ("Authorization: Bearer sk-abc", "sk-abc"),
        ("App ID：cli_a1", "cli_a1"),
        ("企业ID: ww1", "ww1"),
        ("c2VjcmV0id==", "c2VjcmV0id=="),
        ("hybrid:8b", "hybrid:8b"),
    ],
)
def test_what_comes_along_with_a_paste_is_dropped(typed, meant):
    assert tidy(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ｈｔｔｐｓ：／／api。example。com/v1/chat/completions/", "https://api.example.com/v1"),
        ("api.example.com/v1/models?x=1", "https://api.example.com/v1"),
        ("192.168.1.5:11434/v1", "http://192.168.1.5:11434/v1"),
        ("https://open.example.com/app/cli_a1/baseinfo", "https://open.example.com"),
        ("http://app", "http://app"),
    ],
)
def test_addresses_as_they_are_pasted(typed, meant):
    assert tidy_api_address(tidy(typed)) == meant


def test_a_second_run_offers_what_the_first_saved(setup, settings_file, model, feishu):
    settings_file.write_text("# 书房的机器\nport = 81\n")
    platform = "feishu", f"App ID：{feishu.app_id}", feishu.app_secret, feishu.url
    first = setup("２", "qwen", f" {model.url}/chat/completions ", f"“{KEY}”", "2", *platform)
    settings = load_settings()
    assert (settings.model, settings.feishu) == (model.settings(provider="qwen"), feishu.settings())
    assert (settings.language, settings.port) == ("en", 81)
    assert re.search(
        "(?s)inkroom serve.*long connection.*200340.*docs/feishu.*inkroom eval", first.partition("Next:")[2]
    )

    written = settings_file.read_text()
    second = setup(*[ENTER] * 9)
    assert settings_file.read_text() == written and written.startswith("# 书房的机器\n")
    assert f"[{NAME}]" in second and f"[****{feishu.app_secret[-4:]}]" in second
    assert KEY not in first + second and feishu.app_secret not in first + second


def test_another_try_offers_the_fix_that_was_found(setup, model):
    bare = model.url.removesuffix("/v1")
    again = ["again", *[ENTER] * 4]
    shown = setup("en", "generic", bare, KEY, "standin-writr", *again, *again, "none")
    assert load_settings().model == model.settings()
    assert shown.count("That did not pass") == 2


@pytest.mark.parametrize(("then", "rehearsal"), [("keep", False), ("skip", True)])
def test_answers_that_fail_are_kept_or_skipped(setup, model, then, rehearsal):
    model.respond = lambda _: NO_BALANCE
    assert "充值" in setup("zh", *connecting(model), then, "none")
    assert load_settings().model.rehearsal == rehearsal


def test_a_key_is_not_offered_to_another_provider_or_host(setup, model):
    setup("en", *connecting(model), "none")
    model.headers.clear()
    setup("en", "kimi", model.url, ENTER, NAME, "skip", "none")
    setup("en", "generic", model.url.replace("127.0.0.1", "localhost"), ENTER, NAME, "skip", "none")
    assert model.headers and not [headers for headers in model.headers if "Authorization" in headers]


def test_ollama_tells_its_own_window_and_rehearsal_removes_the_model(setup, model, settings_file):
    model.key, model.window, model.ollama_window = None, None, 32_768
    assert "Window: 32,768 tokens" in setup("en", "ollama", model.url, ENTER, NAME, "none")
    assert "window" not in tomllib.loads(settings_file.read_text())["model"]
    setup(*REHEARSING, "none")
    assert load_settings().model.rehearsal


def test_wecom_app_gets_generated_keys_that_last_through_another_try(setup, wecom):
    wecom.fail("agent/get", errcode=60020)
    address = wecom.base_url.removesuffix("/cgi-bin/")
    app = wecom.corp_id, "书房", "one", wecom.agent_id, "Zk3****", wecom.secret
    shown = setup(*REHEARSING, "6", *app, ENTER, "short", ENTER, f"{address}/wecom", address, "1", *[ENTER] * 7)
    assert all(said in shown for said in ("stray character", "is a number", "masked form", "exactly 43", "60020"))
    settings = load_settings()
    assert (settings.public_url, settings.wecom.base_url) == (address, wecom.base_url)
    token, key = settings.wecom.token.get_secret_value(), settings.wecom.aes_key.get_secret_value()
    assert re.search(rf"URL +{address}/wecom\s+Token +{token}\s+EncodingAESKey +{key}\n", shown)
    assert shown.count("Generated") == 2 and "The credentials are right" in shown


def test_the_ai_bot_with_a_wrong_secret_and_then_the_right_one(setup, bot):
    first = bot.id, "hunter2", bot.url.removeprefix("ws://")
    shown = setup("zh", "rehearsal", "5", *first, ENTER, ENTER, bot.secret, ENTER)
    assert re.search("(?s)✗ .*WECOM_BOT__SECRET.*✓ .*已保存.*inkroom serve", shown)
    assert (CHECKOUT / re.search(r"docs/\S+", shown)[0]).is_file()
    saved = load_settings().wecom_bot
    assert (saved.id, saved.secret.get_secret_value(), saved.url) == (bot.id, bot.secret, bot.url)


def test_a_webhook_at_the_address_in_the_present_settings(setup, feishu, monkeypatch):
    monkeypatch.setenv("INKROOM_FEISHU__BASE_URL", feishu.url)
    feishu.scopes.remove("im:message:send_as_bot")
    app = feishu.app_id, feishu.app_secret, feishu.verification_token
    shown = setup(*REHEARSING, "lark-webhook", *app, ENTER, ENTER, ENTER, "keep")
    assert re.search("✗ .*im:message:send_as_bot", shown) and "https://YOUR-HOST/feishu" in shown
    assert load_settings().feishu.encrypt_key.get_secret_value() in shown


def test_none_removes_a_platform_only_when_told_to(setup, settings_file):
    settings_file.write_text('[wecom_bot]\nid = "b"\nsecret = "s"\nurl = "ws://127.0.0.1:1"\n')
    setup(*REHEARSING, "none", ENTER)
    assert load_settings().wecom_bot
    setup(*REHEARSING, "none", "perhaps", "是")
    assert not load_settings().wecom_bot


def test_what_would_override_an_answer_is_named(setup, model, monkeypatch, tmp_path):
    Path(".env").write_text(f"INKROOM_MODEL__API_KEY=hunter2\nINKROOM_MODEL__NAME={NAME}")
    monkeypatch.setenv("INKROOM_MODEL__PROVIDER", "kimi")
    shown = setup("en", *connecting(model), "none")
    warned = dict(re.findall(r"! (\S+) is also set in (.*), which overrides", shown))
    assert warned == {"INKROOM_MODEL__API_KEY": str(tmp_path / ".env"), "INKROOM_MODEL__PROVIDER": "the environment"}
    assert "hunter2" not in shown


def test_it_mends_broken_settings_and_names_what_is_left(setup, model, settings_file):
    settings_file.write_text(f'port = "x"\n[model]\nprovider = "nobody"\napi_key = hunter2\nbase_url = "{model.url}"')
    shown = setup("en", "99", ENTER, ENTER, KEY, NAME, "none", status=2)
    assert "turned into comments: 4" in shown and "from 1 to 14" in shown and "hunter2" not in shown
    assert re.findall("will not start: (INKROOM_[A-Z_]+)", shown) == ["INKROOM_PORT"]


def test_the_end_of_input_keeps_what_was_confirmed(setup, model, settings_file):
    assert "What was saved is kept" in setup("en", *connecting(model), "feishu", "cli_half", status=1)
    assert (load_settings().model, load_settings().feishu) == (model.settings(), None)
    assert list(settings_file.parent.iterdir()) == [settings_file]


def test_a_folder_that_cannot_be_written_is_met_before_any_key_is_typed(setup, settings_file, monkeypatch):
    settings_file.touch()
    monkeypatch.setenv("INKROOM_HOME", str(settings_file / "home"))
    assert "INKROOM_HOME: cannot write" in setup("en", status=2)


def test_the_real_commands_from_nothing_to_a_failing_doctor(model, tmp_path):
    done = inkroom("setup", input="\ufeff" + "\r\n".join(["1", *connecting(model), ENTER, ENTER]))
    assert (done.returncode, done.stderr) == (0, "") and "调用成功" in done.stdout
    assert stat.S_IMODE((tmp_path / "home/inkroom.toml").stat().st_mode) == 0o600
    model.key = "revoked"
    done = inkroom("doctor", cold=True)
    assert (done.returncode, done.stderr) == (1, "") and KEY not in done.stdout
    assert re.search("✗ 模型 .*不认这个密钥.*\n✓ 聊天平台", done.stdout)


def test_on_a_terminal_a_secret_is_hidden_and_ctrl_c_keeps_it(model):
    ours, theirs = pty.openpty()
    # A suite that was started in the background ignores Ctrl-C, and its children would inherit that.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(
        [*COMMAND, "setup"], env=environment(), stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    )
    signal.signal(signal.SIGINT, usual)
    screen = b""

    def wait_for(words):
        nonlocal screen
        start = len(screen)
        while not re.search(words, screen[start:].decode(errors="ignore")):
            assert select.select([ours], [], [], 60)[0], screen.decode()
            screen += os.read(ours, 4096)

    try:
        prompts = "序号.*：", "Number.*: ", "Address.*: ", "API key.*: ", "Model name.*: "
        for prompt, answer in zip(prompts, ["en", *connecting(model)], strict=True):
            wait_for(prompt)
            os.write(ours, f"{answer}\n".encode())
        wait_for("Number.*: ")
        # Python sleeps through a signal that comes between a prompt and its read, as no person's can.
        for _ in range(10):
            process.send_signal(signal.SIGINT)
            if select.select([ours], [], [], 5)[0]:
                break
        wait_for("Stopped")
        assert process.wait(30) == 130
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert model.url in screen.decode() and KEY not in screen.decode() and f"****{KEY[-4:]}" in screen.decode()
    assert load_settings().model == model.settings()
