"""A running server with no platform gets one by a scan, and answers there with no restart."""

import time

import pytest
import requests

from tests.product import Process, Server
from tests.servers import eventually
from tests.standins.feishu import FeishuStandIn
from tests.standins.wecom import WecomBotStandIn

pytestmark = pytest.mark.process


def test_a_scan_at_the_terminal_lets_the_person_into_a_closed_server(tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home/inkroom.toml").write_text('[access]\npeople = "ou_first"\n')
    with FeishuStandIn(transport="socket") as feishu, Server({"INKROOM_LOG__LEVEL": "debug"}) as server:
        chat, stranger = feishu.private("lin"), feishu.private("wu")
        with Process("setup", env=feishu.accounts.env()) as setup:
            setup.type("zh\nrehearsal\n8")
            feishu.accounts.scan(setup.printed(r"(\S+user_code\S+)\n")[1])
            assert setup.wait() == 0 and "不用重启" in setup.output
        chat.wait_for("我是 Inkroom")
        time.sleep(3)  # as a person takes to answer: the server looks at its settings twice a second
        chat.say("/new 渡口")
        chat.wait_for("《渡口》建好了", 60)
        stranger.say("/new 别的")
        stranger.wait_for("ou_wu")
        assert feishu.app_secret not in server.log + setup.output + setup.log


def test_a_scan_in_the_workbench():
    with (
        WecomBotStandIn() as bot,
        FeishuStandIn(transport="socket") as feishu,
        Server(bot.scan.env() | feishu.accounts.env() | {"INKROOM_LOG__LEVEL": "debug"}) as server,
    ):
        url, operator = f"{server.url}/api/platforms", {"Authorization": f"Bearer {server.token}"}

        def begin(platform):
            return requests.post(f"{url}/scan", json={"platform": platform}, headers=operator).json()["scan"]

        def ends(words):
            eventually(lambda: words in requests.get(url, headers=operator).json()["scan"]["message"], 60)

        feishu.accounts.next_polls = ["expired_token"]
        begin("feishu")
        ends("已过期")
        chat, scan = feishu.private("lin"), begin("feishu")
        assert scan["image"].startswith("data:image/svg+xml") and feishu.accounts.device_code not in str(scan)
        assert requests.get(url).status_code == 401
        feishu.accounts.scan(scan["link"])
        ends("给你发了一条消息")
        chat.say("/new 渡口")
        chat.wait_for("《渡口》建好了", 60)
        assert "已经接入" in begin("feishu")["message"]

        bot.scan.confirmed = True
        begin("wecom_bot")
        bot.wait_until_connected()
        member = bot.member("Shen")
        member.say("/new 灯塔")
        member.wait_for("《灯塔》建好了")
        seen = server.log + requests.get(url, headers=operator).text
        secrets = bot.secret, bot.scan.code, feishu.app_secret, feishu.accounts.device_code
        assert not [one for one in secrets if one in seen] and "Traceback" not in seen
        assert server.stop() == 0
