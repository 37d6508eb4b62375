"""`inkroom eval`, through the command line, against models that are good and bad in known ways."""

import json
import os
import pty
import signal
import subprocess

import pytest

from core.llm.prompt_counts import PROBE_CAP
from core.llm.routing import ROLES
from core.text.strings import estimate_tokens
from handlers.evaluation.evaluate import USUAL_CALLS
from handlers.evaluation.story import story_in
from handlers.evaluation.trials import WORDS
from tests.product import COMMAND, Process, environment, inkroom
from tests.servers import free_port
from tests.standins.candidate import Candidate
from tests.standins.model import KEY, MODERATION, NAME, NO_BALANCE, Hang, ModelStandIn, shape_of, tokens_of
from tests.standins.novelist import calling, running

pytestmark = [pytest.mark.process, pytest.mark.long]

ENGLISH = {"INKROOM_LANGUAGE": "en"}


def report_on(candidate, env=None):
    with ModelStandIn(candidate) as model:
        done = inkroom("eval", "--json", env=model.env() | {"INKROOM_LANGUAGE": candidate.language} | (env or {}))
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["ok"] else 1), done.stderr
    return report, model.requests


def scores_in(report, *, failed=False):
    return {one["name"]: (one["passed"], one["total"]) for one in report["scores"] if not (failed and one["ok"])}


def unfit_for(report):
    return set(ROLES) - set(report["models"][0]["fit_for"])


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_good_model_passes_in_its_own_words_at_about_the_quote(language, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    report, requests = report_on(Candidate(language), {"INKROOM_MODEL__PRICE": "2,8", "TMPDIR": scratch})
    assert report["ok"] and not unfit_for(report)
    assert [one["missed"] for one in report["scores"]] == [[]] * 10
    [model] = report["models"]
    assert model["calls"] == len(requests) == USUAL_CALLS
    assert 2 * model["tokens"] < model["cost"] * 1e6 < 8 * model["tokens"]
    sent = sum(estimate_tokens(json.dumps([one["messages"], one.get("tools")], ensure_ascii=False)) for one in requests)
    assert sent == pytest.approx(story_in(language).tokens.input, rel=0.25)
    assert [path.name for path in tmp_path.rglob("*")] == ["scratch"]


class Blank(Candidate):
    def extract(self, prompt):
        return {"summary": self.story.chapters[0].text}

    def review(self, prompt):
        return {"findings": []}

    def talk(self, request):
        """It ignores the tools, and repeats all that it was shown."""
        return request["messages"][-1]["content"]


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_model_that_finds_nothing_and_ignores_tools_gets_no_credit_from_our_own_checks(language):
    report, _ = report_on(Blank(language))
    assert scores_in(report, failed=True) == {"facts": (0, 12), "sheets": (1, 4), "errors": (0, 6), "tools": (0, 4)}
    assert not report["ok"] and unfit_for(report) == {"extraction", "review", "conversation"}


class Eager(Candidate):
    def extract(self, prompt):
        """It takes a promise and a rumour for fact."""
        return json.dumps(super().extract(prompt)).replace('"plan"', '"now"').replace('"claim"', '"now"')

    def review(self, prompt):
        [draft] = [one for one in self.story.next.drafts if one in prompt]
        return {"findings": [{"quote": line, "problem": "不对"} for line in draft.split("\n")]}

    def talk(self, request):
        if "验盐" in request["messages"][-1]["content"]:
            return calling("edit_passage", chapter=2, first=1, last=2)
        return running("/write")

    def draft(self, prompt):
        return super().draft(prompt, share=3)


def test_a_model_that_flags_everything_and_overdoes_the_rest_fails():
    report, _ = report_on(Eager())
    assert scores_in(report)["errors"] == (6, 6)
    failed = {"sheets": (2, 4), "decoys": (0, 5), "alarms": (6, 39), "tools": (0, 4), "length": (0, 1)}
    assert scores_in(report, failed=True) == failed
    assert report["models"][0]["fit_for"] == ["planning"]


class Inventive(Candidate):
    def extract(self, prompt):
        reading = super().extract(prompt)
        return reading | {"facts": [one | {"quote": "月亮从西边的山坳里升起。"} for one in reading["facts"]]}

    def review(self, prompt):
        made_up = [{"quote": quote, "problem": "不对"} for quote in ("月亮从西边升起。", "猫跳上了屋顶。")]
        return {"findings": super().review(prompt)["findings"] + made_up}

    def plan(self, prompt):
        return {"chapters": [{"number": 3, "beats": "林晚上了渡船。"}]}

    def draft(self, prompt):
        return MODERATION


def test_quotations_that_are_not_in_the_text_fail_and_a_refusal_is_told():
    report, _ = report_on(Inventive())
    assert set(scores_in(report, failed=True)) == {"facts", "alarms", "plan", "prose", "length"}
    assert report["models"][0]["fit_for"] == ["conversation"]
    [note] = report["models"][0]["notes"]
    assert note.startswith("写作：") and "审核" in note


class Untidy(Candidate):
    def __call__(self, request):
        is_first_try = all(message["role"] != "assistant" for message in request["messages"])
        return "Sure, let me think." if shape_of(request) and is_first_try else super().__call__(request)


def test_json_that_always_takes_a_second_try_fails_the_format():
    report, _ = report_on(Untidy("en"))
    assert scores_in(report, failed=True) == {"format": (0, 6)}
    assert unfit_for(report) == {"planning", "review", "extraction"}


def test_a_weak_light_model_is_not_covered_for_and_the_setting_that_it_names_mends_it(tmp_path):
    good, weak = Candidate("en"), Candidate("en")
    weak.review = lambda prompt: "It all looks fine to me."
    inkroom("chat", "/new Mine: a book of my own")
    files = {path: path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()}
    with ModelStandIn(lambda asked: (weak if asked["model"] == "mini" else good)(asked), other_names=["mini"]) as model:
        env = model.env() | ENGLISH | {"INKROOM_MODEL__LIGHT_NAME": "mini", "INKROOM_MODEL__PRICE": "2,8"}
        done = inkroom("eval", env=env)
        assert done.returncode == 1
        assert f"{NAME}: about 13 calls, ¥0.15" in done.stderr
        assert "mini: about 13 calls, 49,000 tokens (price unknown)" in done.stderr
        assert "✗ Errors found        0/6, and 5 needed. Failed: the lost compass is used" in done.stdout
        assert "Fit for: Planning, Drafting, Extraction, Conversation\n" in done.stdout
        assert "mini is not fit for it. Set INKROOM_ROUTING__REVIEW=main" in done.stdout
        assert inkroom("eval", env=env | {"INKROOM_ROUTING__REVIEW": "main"}).returncode == 0
    assert files == {path: path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("answer", "changes", "reason"),
    [
        ("", {"INKROOM_MODEL__BASE_URL": "closed"}, "Nothing answers at 127.0.0.1"),
        ("", {"INKROOM_MODEL__API_KEY": KEY + "x"}, "does not accept the key"),
        (NO_BALANCE, {}, "out of money"),
        (Hang(), {"INKROOM_MODEL__DEADLINE_SECONDS": 1}, "did not answer in time"),
        ("", {"INKROOM_MONEY__DAILY_CAP": 0}, "INKROOM_MONEY__DAILY_CAP"),
    ],
    ids=["unreachable", "key", "balance", "silent", "cap"],
)
def test_a_model_that_cannot_be_asked_is_given_up_at_once_with_the_reason(answer, changes, reason):
    if "INKROOM_MODEL__BASE_URL" in changes:
        changes = {"INKROOM_MODEL__BASE_URL": f"http://127.0.0.1:{free_port()}/v1"}
    with ModelStandIn(lambda request: answer) as model:
        done = inkroom("eval", "--json", env=model.env() | ENGLISH | changes)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["scores"]) == (1, False, [])
    assert reason in report["problem"] and len(model.requests) <= 2
    assert KEY not in done.stdout + done.stderr and "Traceback" not in done.stderr


def test_a_server_that_cuts_prompts_is_told_to_widen_its_window_and_the_model_is_not_scored():
    with ModelStandIn(Candidate("en")) as model:
        model.window, model.ollama_window, model.count = None, 2048, lambda text: tokens_of(text) * 2
        done = inkroom("eval", env=model.env() | ENGLISH)
    assert done.returncode == 1 and "It could not be tried" in done.stdout and "OLLAMA_CONTEXT_LENGTH" in done.stdout
    assert "Fit for" not in done.stdout and "stronger" not in done.stdout


def test_a_probe_of_a_thrifty_server_is_not_taken_for_a_second_try():
    with ModelStandIn(Candidate("zh")) as model:
        model.count = lambda text: int(estimate_tokens(text) * 0.42)
        report = json.loads(inkroom("eval", "--json", env=model.env()).stdout)
    assert any(shape_of(one) and one["max_tokens"] == PROBE_CAP for one in model.requests)
    assert report["ok"] and scores_in(report)["format"] == (6, 6)


def test_a_wrong_path_is_corrected_without_showing_the_password_in_the_address():
    with ModelStandIn(key=None) as model:
        address = model.url.removesuffix("/v1").replace("://", "://me:hunter2hunter2@")
        done = inkroom("eval", env=model.env() | ENGLISH | {"INKROOM_MODEL__BASE_URL": address})
    assert done.returncode == 1 and "The address has the wrong path" in done.stdout
    assert "hunter2" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("env", "status", "told"), [({}, 1, "inkroom setup"), ({"INKROOM_MODEL__NAME": "x"}, 2, "INKROOM_MODEL__BASE_URL")]
)
def test_the_rehearsal_model_and_bad_settings_are_refused(env, status, told, tmp_path):
    plain, as_json = inkroom("eval", "--yes", env=env), inkroom("eval", "--json", env=env)
    assert (plain.returncode, as_json.returncode, plain.stdout) == (status, status, "")
    assert told in plain.stderr and told in json.loads(as_json.stdout)["problem"]
    assert json.loads(as_json.stdout)["ok"] is False and not (tmp_path / "home").exists()


@pytest.mark.parametrize(("options", "typed", "runs"), [([], "\n", False), ([], "y\n", True), (["--yes"], "", True)])
def test_a_terminal_is_asked_after_the_quote(options, typed, runs):
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    with ModelStandIn(lambda request: NO_BALANCE) as model:
        how = {"stdin": theirs, "capture_output": True, "encoding": "utf-8", "timeout": 90}
        done = subprocess.run([*COMMAND, "eval", "--json", *options], env=environment(model.env() | ENGLISH), **how)
    os.close(ours), os.close(theirs)
    assert bool(model.requests) == runs and json.loads(done.stdout)["ok"] is False
    assert ("Go on?" in done.stderr.partition("about 13 calls")[2]) == (not options)


def test_stopping_it_hangs_up_and_leaves_nothing(tmp_path):
    hang = Hang()
    with ModelStandIn(lambda request: hang) as model:
        running = Process("eval", "--json", env=model.env() | {"TMPDIR": tmp_path}, cold=True).launch()
        assert hang.reached.wait(60) and list(tmp_path.glob("inkroom-eval-*"))
        running.process.send_signal(signal.SIGTERM)
        assert running.wait() == 130 and hang.hung_up.wait(10)
    assert json.loads(running.output)["ok"] is False and not list(tmp_path.iterdir())


def test_the_doctor_offers_it_only_for_a_real_model():
    with ModelStandIn() as model:
        assert "inkroom eval" in inkroom("doctor", env=model.env()).stdout
    assert "inkroom eval" not in inkroom("doctor").stdout


def test_both_languages_have_every_sentence():
    assert WORDS.phrases["zh"].keys() == WORDS.phrases["en"].keys()
