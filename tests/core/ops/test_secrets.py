"""Every secret setting is set, and each other party echoes what it is sent, while the server logs all that it can."""

import gzip
import json
import logging
import re
import zipfile
from urllib.parse import quote

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from config.loading import known_settings, load_settings
from config.partial_settings import is_secret
from handlers.cli.logs import Log
from tests.handlers.cli.test_serving import get
from tests.product import Server, inkroom
from tests.servers import eventually, free_port
from tests.standins.feishu import FeishuStandIn
from tests.standins.feishu.api import FAULTS
from tests.standins.feishu.refusal import Refusal
from tests.standins.model import Error, ModelStandIn
from tests.standins.novelist import Novelist
from tests.standins.wecom import WecomBotStandIn, WecomStandIn

pytestmark = pytest.mark.process

KEYS = {
    "INKROOM_MODEL__API_KEY": "main/Key+0f-mine",
    "INKROOM_MODELS__LABEL__API_KEY": "spare-Key-of-mine",
    "INKROOM_EMBEDDINGS__API_KEY": "vector-Key-of-mine",
    "INKROOM_TRANSCRIPTION__API_KEY": "speech-Key-of-mine",
    "INKROOM_ACCESS_TOKEN": "the-page-Token-of-mine",
}
PASSWORDS = {"INKROOM_DATABASE_URL": "base@Password", "INKROOM_REDIS_URL": "queue-Password"}


def test_a_scans_code_is_cleaned_from_a_line_that_quotes_the_address(monkeypatch):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    for address in ("/ai/qc/query_result?scode=Mine1234", "/ai/qc/gen?source=inkroom&scode=Mine1234"):
        record = logging.makeLogRecord({"msg": f"GET {address} failed", "exc_info": (OSError, OSError(address), None)})
        assert "Mine1234" not in Log().format(record)


def test_a_line_that_holds_any_secret_setting_is_cleaned(monkeypatch):
    secrets = {name: f"Mine{at:039}" for at, name in enumerate(known_settings()) if is_secret(name)} | KEYS
    given = secrets | {
        "INKROOM_DATABASE_URL": f"postgresql://me:{quote(PASSWORDS['INKROOM_DATABASE_URL'])}@127.0.0.1/x",
        "INKROOM_REDIS_URL": f"redis://127.0.0.1/0?password={PASSWORDS['INKROOM_REDIS_URL']}",
        **{f"INKROOM_{name}": "http://127.0.0.1/" for name in ("MODEL__BASE_URL", "EMBEDDINGS__BASE_URL")},
        **{"INKROOM_TRANSCRIPTION__BASE_URL": "http://127.0.0.1/", "INKROOM_TRANSCRIPTION__NAME": "m"},
        **{f"INKROOM_{name}__NAME": "m" for name in ("MODEL", "EMBEDDINGS", "MODELS__LABEL")},
        **{f"INKROOM_{name}_ID": "1" for name in ("FEISHU__APP", "WECOM__CORP", "WECOM__AGENT", "WECOM_BOT_")},
    }
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    (log := Log()).hide(load_settings())
    for secret in (secrets | PASSWORDS).values():
        for spelling in (secret, quote(secret, safe="")):
            record = logging.makeLogRecord({"msg": spelling, "exc_info": (OSError, OSError(spelling), None)})
            assert re.sub(r"^\S+ \S+ Level None ", "", log.format(record)) == "…\nOSError: …"


def test_no_secret_reaches_a_log_card_export_backup_or_metric(postgres_url, redis_url, tmp_path, monkeypatch):
    novelist, key = Novelist(), KEYS["INKROOM_MODEL__API_KEY"]
    with Redis.from_url(redis_url) as redis:
        redis.config_set("requirepass", PASSWORDS["INKROOM_REDIS_URL"])
    with (
        FeishuStandIn() as feishu,
        WecomStandIn() as wecom,
        WecomBotStandIn() as bot,
        ModelStandIn(novelist, key=key) as model,
        ModelStandIn(
            key=(vectors := KEYS["INKROOM_EMBEDDINGS__API_KEY"]), embed=lambda _: Error(400, vectors)
        ) as other,
    ):
        env = feishu.env() | wecom.env() | bot.env() | model.env() | KEYS
        env |= {
            "INKROOM_DATABASE_URL": postgres_url.replace("@", f":{quote(PASSWORDS['INKROOM_DATABASE_URL'])}@"),
            "INKROOM_REDIS_URL": redis_url.replace("//", f"//:{PASSWORDS['INKROOM_REDIS_URL']}@"),
            "INKROOM_MODELS__LABEL__NAME": "spare",
            "INKROOM_MODELS__LABEL__BASE_URL": f"http://127.0.0.1:{free_port()}/v1",
            "INKROOM_EMBEDDINGS__BASE_URL": other.url,
            "INKROOM_EMBEDDINGS__NAME": other.name,
            "INKROOM_TRANSCRIPTION__BASE_URL": other.url,
            "INKROOM_TRANSCRIPTION__NAME": "speech",
            "INKROOM_LOG__LEVEL": "debug",
            "INKROOM_LOG__FORMAT": "json",
        }
        secrets = {name: str(env[name]) for name in known_settings() if is_secret(name)} | PASSWORDS
        with Server(env) as server:
            feishu.bot_url = wecom.bot_url = server.url
            # The operator's chat is where a platform's fault is told.
            bearer = {"Authorization": f"Bearer {server.token}"}
            with requests.Session() as session:
                session.trust_env = False
                session.post(f"{server.url}/api/messages", json={"id": "a", "text": "/help"}, headers=bearer)
            group, member = feishu.group(), wecom.member("lin")
            group.say("/new 渡口 一个摆渡人发现每位乘客都已死去")
            group.wait_for("先聊几句", 60)
            novelist.script("draft", Error(400, f"you sent {key}, which is refused"))
            group.say("/write")
            group.wait_for("which is refused", 60)
            echo = " ".join([secrets["INKROOM_FEISHU__APP_SECRET"], *feishu._api.tokens])
            secrets["a tenant token"] = echo.split()[1]
            monkeypatch.setitem(FAULTS, "locked", Refusal(99991401, f"you sent {echo}"))
            feishu.fail("locked", on="create")
            group.say("/status")
            wecom.fail("message/send", errcode=-1)
            member.say("/help")
            eventually(lambda: "99991401" in server.log and "wecom" in server.log and member.messages)
            metrics = get(f"{server.url}/metrics", server.token).text
            commands = [inkroom("backup", "all.inkroom", env=env)]
            commands.append(inkroom("export", "-w", "渡口", "--format", "folder", "-o", "all.zip", env=env))
    assert [done.returncode for done in commands] == [0, 0]
    with zipfile.ZipFile(tmp_path / "all.zip") as export:
        places = {name: export.read(name).decode() for name in export.namelist()}
    places |= {
        "log": server.log,
        "metrics": metrics,
        "chats": "\n".join(one.text for one in (*group.messages, *member.messages)),
        "commands": "".join(done.stdout + done.stderr for done in commands),
        # Every card that was made, sent or not, and every stored error.
        "backup": gzip.decompress((tmp_path / "all.inkroom").read_bytes()).decode(),
    }
    assert "99991401" in places["backup"]
    assert [(name, place) for name, secret in secrets.items() for place in places if secret in places[place]] == []

    # The same run shows what an operator is told of the failure.
    lines = [json.loads(line) for line in server.log.splitlines()]
    [failed] = [line for line in lines if line["message"].startswith("Step failed")]
    assert (failed["level"], failed["step"], failed["task"], bool(failed["workspace"])) == ("info", "draft", 2, True)
    assert next(line for line in lines if "99991401" in line["message"])["chat"].startswith("feishu:")
    samples = [one for family in text_string_to_metric_families(metrics) for one in family.samples]
    assert ("inkroom_recent_steps", {"step": "draft", "outcome": "failed"}, 1) in [one[:3] for one in samples]
