"""What a release stored opens, whole, in every later one.

Each folder here was made by the release that it is named for, from one model-written book, and is never made again.
Its shown.yaml has what each command shows: of the `book`, and of the `desk`, which only a database or a backup carries.
"""

import gzip
import json
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.product import inkroom

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/chapters.jsonl"))


def run(*args, env=None):
    done = inkroom(*args, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def chapters_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def memory_in(path):
    with zipfile.ZipFile(path) as folder:
        files = [name for name in folder.namelist() if "memory/" in name]
        return {line for name in files for line in folder.read(name).decode().splitlines()}


def shown_by(release):
    return yaml.safe_load((release / "shown.yaml").read_text(encoding="utf-8"))


def check(release, *parts, env=None):
    shown = shown_by(release)
    book = ("-w", shown["title"])
    run("export", *book, "--output", "now.jsonl", env=env)
    assert chapters_in(Path("now.jsonl")) == chapters_in(release / "chapters.jsonl")
    run("export", *book, "--format", "folder", "--output", "now.zip", env=env)
    assert memory_in("now.zip") >= memory_in(release / "workspace.zip") > {""}
    for query, words in shown["search"].items():
        assert words in run("search", *book, query, env=env)
    for part in (*parts, "next"):
        for command, words in shown[part].items():
            assert words in run("chat", *book, command, env=env)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


def test_there_is_a_release_to_open():
    assert RELEASES


def test_its_database_opens(release, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/inkroom.db").write_bytes(gzip.decompress((release / "inkroom.db.gz").read_bytes()))
    check(release, "book", "desk")


def test_its_backup_is_restored_into_postgresql(release, postgres_url):
    env = {"INKROOM_DATABASE_URL": postgres_url}
    run("restore", release / "backup.gz", env=env)
    check(release, "desk", env=env)


def test_its_workspace_export_is_imported(release):
    run("import", release / "workspace.zip", "-w", shown_by(release)["title"])
    check(release, "book")
