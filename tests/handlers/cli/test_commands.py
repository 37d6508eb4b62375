import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.product import Process, inkroom
from tests.servers import eventually, free_port
from tests.standins.model import ModelStandIn
from tests.standins.novelist import Novelist

pytestmark = pytest.mark.process

NEW = "/new 渡口 一个摆渡人发现每位乘客都已死去"


def result(*args, **options):
    done = inkroom(*args, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


def rows(home, query):
    with closing(sqlite3.connect(home / "inkroom.db")) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A home with two chapters in it, and what the terminal showed as they were written."""
    home = tmp_path_factory.mktemp("written")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        return home, result("chat", home=home, input=f"{NEW}\n\n/write 1-2\n")


@pytest.fixture
def home(written, tmp_path):
    return shutil.copytree(written[0], tmp_path / "home")


def test_the_chapters_that_chat_printed_are_exported_and_listed(written, home, tmp_path):
    assert inkroom("export", "-w", "《渡口》", "--format", "jsonl", "--output", "book.jsonl").stdout == ""
    chapters = [json.loads(line) for line in (tmp_path / "book.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [(chapter["number"], chapter["text"] in written[1]) for chapter in chapters] == [(1, True), (2, True)]
    first, second = (task for task in json.loads(result("tasks", "--json", cold=True)) if task["kind"] != "interview")
    assert (first["id"] < second["id"], first["kind"], second["status"]) == (True, "chapter", "completed")
    assert {"name": "draft", "status": "completed", "attempts": 1} in second["steps"]


def test_search_asks_for_no_embeddings_on_a_budget_of_nothing(home):
    with ModelStandIn() as server:
        env = {name.replace("MODEL", "EMBEDDINGS"): value for name, value in server.env().items()}
        inkroom("chat", "-w", "渡口", "/budget 0")
        assert json.loads(inkroom("search", "-w", "渡口", "--json", "渡口", env=env).stdout)
        assert not server.embedding_requests


def test_search_is_charged_for_its_embeddings_and_keeps_to_a_cap(home):
    with ModelStandIn() as server:
        env = {name.replace("MODEL", "EMBEDDINGS"): value for name, value in server.env().items()}
        used = rows(home, "SELECT coalesce(sum(input_tokens + output_tokens), 0) FROM charges")[0][0]
        inkroom("chat", "-w", "渡口", f"/budget book {used + 5} tokens")
        assert json.loads(inkroom("search", "-w", "渡口", "--json", "渡口", env=env).stdout)
        assert [request["input"] for request in server.embedding_requests] == [["渡口"]]
    assert "其中语义检索" in inkroom("chat", "-w", "渡口", "/cost").stdout


def test_search_answers_each_line_and_outlives_its_embeddings(home):
    paragraph = max(rows(home, "SELECT text FROM versions")[0][0].splitlines(), key=len).strip()
    down = {"INKROOM_EMBEDDINGS__BASE_URL": f"http://127.0.0.1:{free_port()}/v1", "INKROOM_EMBEDDINGS__NAME": "e"}
    done = inkroom("search", "--top", 8, "--json", input=f"{paragraph}\n\nzzzz\n", env=down, cold=True)
    found, blank, absent = map(json.loads, done.stdout.splitlines())
    assert (found[0]["text"].strip(), blank, absent) == (paragraph, [], [])
    assert found[0]["chapter"] in (1, 2)
    assert len({hit["text"] for hit in found}) == len(found) == 8
    assert done.stderr.count("searching by words alone") == 1


def test_context_prints_the_next_prompt_and_stores_nothing(home):
    counts = "SELECT (SELECT count(*) FROM chapters), (SELECT count(*) FROM model_calls)"
    before = rows(home, counts)
    ending = rows(home, "SELECT text FROM versions WHERE status = 'current' ORDER BY id")[-1][0].split()[-1]
    prompt = result("context", "让铜铃响三次", cold=True)
    assert "让铜铃响三次" in prompt
    assert ending in prompt
    assert "500" in result("context", "--chapter", 500)
    assert rows(home, counts) == before


def test_an_unknown_book_gets_a_list_of_the_known(home):
    done = inkroom("chat", "-w", "彼岸", "/write", env={"INKROOM_LANGUAGE": "en"})
    assert (done.returncode, done.stdout) == (1, "")
    assert 'no book called "彼岸"' in done.stderr
    assert "渡口" in done.stderr


def test_a_refusal_and_a_failure_exit_non_zero(home):
    assert inkroom("chat", "/read 99").returncode == 1
    with ModelStandIn() as model:
        assert inkroom("chat", "-w", "渡口", "/afresh keep", env=model.env()).returncode == 0
        failed = inkroom("chat", "-w", "渡口", "/write", env=model.env() | {"INKROOM_MODEL__API_KEY": "wrong-key"})
    assert failed.returncode == 1
    assert "/retry" in failed.stdout


def wait_for_the_draft(home, chat):
    running = "SELECT 1 FROM steps WHERE name = 'draft' AND status = 'running'"
    eventually(lambda: rows(home, running), what=lambda: chat.output + chat.log)


def test_cancel_can_be_typed_while_a_chapter_is_written(home):
    with Process("chat", env={"INKROOM_MODEL__REHEARSAL_SECONDS": 600}) as chat:
        chat.type("/write")
        wait_for_the_draft(home, chat)
        chat.type("/cancel")
        assert chat.wait(20) == 0
    assert rows(home, "SELECT status FROM tasks WHERE kind = 'chapter' ORDER BY id")[2:] == [("cancelled",)]


@pytest.mark.parametrize(("ending", "message"), [("kill", "/write"), ("kill", "/retry"), ("stop", "/write")])
def test_the_next_chat_finishes_a_chapter_that_was_cut_short(home, ending, message):
    slow = {"INKROOM_MODEL__REHEARSAL_SECONDS": 600, "INKROOM_LEASE_SECONDS": 1}
    with Process("chat", "/write", env=slow) as chat:
        wait_for_the_draft(home, chat)
        getattr(chat, ending)()
    assert "Traceback" not in chat.log
    result("chat", message)
    third = rows(home, "SELECT id, status FROM tasks WHERE kind = 'chapter' ORDER BY id")[2]
    attempts = dict(rows(home, f"SELECT name, attempts FROM steps WHERE task_id = {third[0]}"))
    assert (third[1], attempts["load_context"], attempts["draft"]) == ("completed", 1, 2)


def test_chat_returns_when_its_work_is_queued_behind_a_chapter_that_waits_for_a_person():
    with ModelStandIn(novelist := Novelist()) as server:
        novelist.script("review", {"findings": [{"quote": "", "problem": "灯油不对", "serious": True}]})
        assert "第1章等你定夺" in inkroom("chat", input=f"{NEW}\n/write 1\n", env=server.env()).stdout
        assert "排队中：写第2章" in inkroom("chat", "/write 2-3", env=server.env()).stdout
