"""Real PostgreSQL and Redis servers on loopback, started for the tests and stopped after them."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=30, what=""):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s: {what() if callable(what) else what}"
        time.sleep(0.03)
    return value


def program(name, *also_in):
    """A program's path. Without it the test is skipped, except in CI."""
    found = next((str(folder / name) for folder in also_in if (folder / name).exists()), None) or shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def _answers(connect, error):
    try:
        connect()
    except error:
        return False
    return True


@contextmanager
def postgres_server():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, postgres = program("initdb", *debian), program("postgres", *debian)
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quiet = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        setup = ["-U", "inkroom", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run([initdb, "-D", "data", *setup], check=True, **quiet)
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", folder, "-F", "-N", "200"]
        server = subprocess.Popen([postgres, "-D", "data", *options], **quiet)
        url = f"postgresql://inkroom@127.0.0.1:{port}"
        try:
            eventually(lambda: _answers(lambda: psycopg.connect(f"{url}/postgres").close(), psycopg.OperationalError))
            yield url
        finally:
            server.send_signal(signal.SIGINT)
            server.wait()


@contextmanager
def redis_server():
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    server = subprocess.Popen([program("redis-server"), *options], stdout=subprocess.DEVNULL)
    url = f"redis://127.0.0.1:{port}/0"
    try:
        eventually(lambda: _answers(redis.Redis.from_url(url).ping, redis.ConnectionError))
        yield url
    finally:
        server.terminate()
        server.wait()
