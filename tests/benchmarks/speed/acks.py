"""Durable acks a second, beside a webhook that stores nothing.

Three rounds of 10,000 signed and encrypted events come from 2,500 people over 64 connections. The server is then
killed, and every event must be in its inbox. Rates are medians.
"""

import socket
import statistics
import subprocess
import sys
from contextlib import contextmanager

from tests.benchmarks.speed.events import flood, request_for
from tests.benchmarks.speed.rig import against, feishu_and_server, rows
from tests.product import CHECKOUT, environment
from tests.servers import eventually, free_port

PEOPLE, FLOOR = 2_500, 0.1


@contextmanager
def baseline():
    port = free_port()
    command = [sys.executable, "-m", "tests.benchmarks.speed.baselines", str(port)]
    with subprocess.Popen(command, env=environment(), cwd=CHECKOUT) as process:
        try:
            eventually(lambda: _listens(port), 60)
            yield port
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def measure(folder, rounds=3, events=10_000):
    """Each round has a new server, since one that is still draining would slow the bare handler."""
    bare, ours = [], []
    with baseline() as port:
        for _ in range(rounds):
            with feishu_and_server(folder) as (feishu, server):
                chats = [feishu.private(f"p{number}") for number in range(PEOPLE)]
                requests = [request_for(feishu, chats[at % PEOPLE], "/tasks") for at in range(events)]
                [(before,)] = rows(server, "SELECT count(*) FROM inbox")
                bare.append(flood(port, requests).rate)
                ours.append(flood(int(server.env["INKROOM_PORT"]), requests).rate)
                server.kill()
                assert rows(server, "SELECT count(*) FROM inbox") == [(before + events,)], "an acked event was lost"
    ratio = statistics.median(own / other for own, other in zip(ours, bare, strict=True))
    figure = f"{statistics.median(ours):,.0f} acks a second, {ratio:.2f} of bare ({statistics.median(bare):,.0f})"
    yield against(figure, f"{FLOOR} of bare", ratio >= FLOOR)
