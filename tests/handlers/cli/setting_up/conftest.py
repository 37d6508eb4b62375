import io
import json
import os
import socket
from dataclasses import dataclass

import pytest

from handlers.cli.doctor.command import run_doctor
from handlers.cli.setup.command import run_setup
from tests.standins.feishu import FeishuStandIn
from tests.standins.model import ModelStandIn
from tests.standins.wecom import WecomBotStandIn, WecomStandIn


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """These commands have real hosts as defaults. Here no name but loopback's resolves, and no proxy is used."""
    resolve, strays = socket.getaddrinfo, []

    def guarded(host, *args, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if name not in ("127.0.0.1", "localhost"):
            strays.append(name)
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    yield
    assert [name for name in strays if not name.endswith(".invalid")] == []


@pytest.fixture
def model():
    with ModelStandIn() as model:
        yield model


@pytest.fixture
def feishu():
    with FeishuStandIn(transport="socket") as feishu:
        yield feishu


@pytest.fixture
def wecom():
    with WecomStandIn() as wecom:
        yield wecom


@pytest.fixture
def bot():
    with WecomBotStandIn() as bot:
        yield bot


@pytest.fixture
def settings_file(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home/inkroom.toml"


@dataclass
class Report:
    ok: bool
    checks: list

    def of(self, part):
        """Its lines, as "outcome: message"."""
        return "\n".join(f"{check['outcome']}: {check['message']}" for check in self.checks if check["part"] == part)


@pytest.fixture
def doctor(monkeypatch, capsys):
    def doctor(env=None, **settings):
        given = {"INKROOM_LANGUAGE": "en"} | (env or {}) | {f"INKROOM_{name}": settings[name] for name in settings}
        with monkeypatch.context() as patch:
            for name, value in given.items():
                patch.setenv(name, str(value))
            passed = run_doctor(as_json=True)
        printed = capsys.readouterr()
        assert "hunter2" not in printed.out and printed.err == ""
        report = Report(**json.loads(printed.out))
        assert report.ok == passed == all(check["outcome"] != "failed" for check in report.checks)
        return report

    return doctor


@pytest.fixture
def setup(monkeypatch, capsys):
    """Types these answers, all of which must be asked for, and returns what was shown."""

    def setup(*answers, status=0):
        typed = io.StringIO("".join(f"{answer}\n" for answer in answers))
        monkeypatch.setattr("sys.stdin", typed)
        ended = run_setup()
        shown = "".join(capsys.readouterr())
        assert (ended, typed.read()) == (status, ""), shown
        return shown

    return setup
