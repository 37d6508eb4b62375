"""Durable acks a second, beside two webhooks that store nothing."""

import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from tests.benchmarks.speed.events import flood, request_for
from tests.benchmarks.speed.rig import feishu_and_server, percentile, rows
from tests.product import CHECKOUT, environment
from tests.servers import eventually, free_port

ROUNDS, EVENTS, PEOPLE = 9, 10_000, 2_500
_HANDLED = "SELECT count(*) FROM inbox WHERE status NOT IN ('received', 'ready')"


@contextmanager
def baseline(name):
    port = free_port()
    command = [sys.executable, "-m", "tests.benchmarks.speed.baselines", name, str(port)]
    with subprocess.Popen(command, env=environment(), cwd=CHECKOUT) as process:
        try:
            eventually(lambda: _listens(port), 60)
            yield port
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _warm_up(feishu):
    """The baselines have served earlier rounds. A first command compiles its queries, which is no cost of a flood."""
    for chat in [feishu.private(f"early{number}") for number in range(8)]:
        chat.wait_for("", 60, after=chat.say("/tasks"))


def measure(folder):
    """Each round has a new server, since one that is still draining would slow the baselines."""
    floods, during, after = {"bare": [], "lark": [], "Inkroom": []}, [], []
    with ExitStack() as stack:
        ports = {name: stack.enter_context(baseline(name)) for name in ("bare", "lark")}
        for _ in range(ROUNDS):
            with feishu_and_server(folder) as (feishu, server):
                _warm_up(feishu)
                chats = [feishu.private(f"p{number}") for number in range(PEOPLE)]
                requests = [request_for(feishu, chats[at % PEOPLE], "/tasks") for at in range(EVENTS)]
                for name, port in ports.items():
                    floods[name].append(flood(port, requests))
                [(before,)] = rows(server, _HANDLED)
                floods["Inkroom"].append(ours := flood(int(server.env["INKROOM_PORT"]), requests))
                [(handled,)] = rows(server, _HANDLED)
                time.sleep(3)
                [(later,)] = rows(server, _HANDLED)
                server.kill()
                assert rows(server, "SELECT count(*) FROM inbox") == [(before + EVENTS,)], "an acked event was lost"
                during.append((handled - before) / ours.seconds)
                after.append((later - handled) / 3)
    for name, own in floods.items():
        waits = [wait for one in own for wait in one.waits]
        rate = statistics.median(one.rate for one in own)
        yield f"{name}: {rate:,.0f} a second, p99 {percentile(waits, 99) * 1000:.0f} ms"
    ratios = sorted(ours.rate / bare.rate for ours, bare in zip(floods["Inkroom"], floods["bare"], strict=True))
    yield f"Inkroom to bare: {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}); target 0.5"
    yield f"handled a second: {statistics.median(during):.0f} meanwhile, {statistics.median(after):.0f} afterwards"
