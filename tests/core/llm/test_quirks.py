"""What the person in the chat is shown when a provider, or a gateway before it, strays from the usual."""

import json
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest

from core.llm import remote
from core.llm.dialect import MOST_THINKING_ROOM
from core.llm.endpoint import Endpoint
from tests.room import open_room
from tests.servers import eventually
from tests.standins.model import PROVIDER_ERRORS, Error, ErrorEvent, Hang, ModelStandIn, Raw, Say
from tests.standins.novelist import COOLDOWN, LANTERN, Novelist, chapter_text
from tests.standins.providers import HABITS, NEW, OLD, ProviderStandIn

pytestmark = pytest.mark.long

TEXT = chapter_text(2, "又是一夜，河上起了雾。", length=300)
ANSWER = {"answer": "冷却是六个小时。", "sources": [{"id": "M2"}, {"id": "P1", "quote": COOLDOWN}]}
WRITTEN = "第2章记下了"
ONE_AT_A_TIME = {
    "kimi": Error(
        429, "request reached max organization concurrency: 1", type="rate_limit_reached_error", retry_after=1
    ),
    "glm": Error(429, "您的账户已达到速率限制，请您控制请求频率", "1302"),
}


@pytest.fixture
def reopen(sqlite_url):
    """Opens a book of one chapter under the settings that `settings(room)` gives."""
    with open_room(sqlite_url) as room:
        room.book(1)
    with ExitStack() as stack:

        def open_(settings):
            room = stack.enter_context(open_room(sqlite_url, settings=settings))
            return room, room.chat()

        open_.enter = stack.enter_context
        yield open_


def at(provider, **more):
    return lambda room: {"model": room.model.settings(provider=provider, **more)}


def events(*chunks):
    lines = (one if isinstance(one, str) else json.dumps(one) for one in chunks)
    return Raw("".join(f"data: {line}\n\n" for line in lines), "text/event-stream")


def saying(text):
    return {"choices": [{"index": 0, "delta": {"content": text}, "finish_reason": None}]}


def behind_a_gateway(reopen, name, thinks, answer, **habits):
    """Under the generic profile, which knows nothing of its thinking."""
    habits = replace(HABITS[name], provider="generic", thinks=lambda body: thinks, refuses="", **habits)
    habits = replace(habits, caps=(OLD, NEW), temperatures=(0, 2))
    server = reopen.enter(ProviderStandIn(name, answer, habits))
    return server, reopen(lambda room: {"model": server.settings()})[1]


@pytest.mark.parametrize("name", ["gemini-4-argon", "claude-sonnet-5-6", "MiniMax-M4", "gpt-6.2-sol"])
def test_under_its_profile_a_thinking_model_answers_a_question_at_the_first_call(reopen, name):
    server = reopen.enter(ProviderStandIn(name, lambda body: ANSWER))
    _, chat = reopen(lambda room: {"model": server.settings()})
    assert ANSWER["answer"] in chat.say("/ask 引魂铃的冷却多久？")
    assert (len(server.requests), server.slips) == (1, [])


@pytest.mark.parametrize("name", ["gemini-4-argon", "claude-sonnet-5-6", "MiniMax-M4", "gpt-6.2-sol"])
@pytest.mark.parametrize(("thinks", "calls"), [(780, 2), (12_000, 3)], ids=["most of the cap", "far more"])
def test_behind_a_gateway_the_room_to_think_is_learnt_once(reopen, name, thinks, calls):
    server, chat = behind_a_gateway(reopen, name, thinks, lambda body: ANSWER)
    assert ANSWER["answer"] in chat.say("/ask 引魂铃的冷却多久？") and len(server.requests) == calls
    assert ANSWER["answer"] in chat.say("/ask 引魂铃要歇多久？") and len(server.requests) == calls + 1


def test_room_is_made_where_a_gateway_counts_no_thinking_at_all(reopen):
    def counts(read, thought, said):
        return {"completion_tokens": said}

    server, chat = behind_a_gateway(reopen, "gemini-4-argon", 780, lambda body: ANSWER, counts=counts)
    assert ANSWER["answer"] in chat.say("/ask 引魂铃的冷却多久？") and len(server.requests) == 2


def test_a_model_that_never_stops_thinking_is_named_as_such(reopen):
    server, chat = behind_a_gateway(reopen, "claude-sonnet-5-6", 10**6, lambda body: ANSWER)
    shown = chat.say("/ask 引魂铃的冷却多久？")
    assert "全用在了思考上" in shown and len(server.requests) == 4
    assert server.requests[-1]["max_tokens"] == server.requests[0]["max_tokens"] + MOST_THINKING_ROOM


@pytest.mark.parametrize(
    "counts",
    [
        {"completion_tokens": 100, "total_tokens": 6000},
        {"completion_tokens": 100, "completion_tokens_details": {"reasoning_tokens": 4900}},
        {"completion_tokens": 5000, "total_tokens": 6000, "completion_tokens_details": {"reasoning_tokens": 4900}},
    ],
)
def test_thinking_is_paid_for_once_wherever_it_is_counted(reopen, counts):
    room, chat = reopen(lambda room: {"model": room.model.settings(price="0,1000")})
    room.novelist.script("reply", Say(json.dumps(ANSWER), usage={"prompt_tokens": 1000} | counts))
    chat.say("/ask 引魂铃的冷却多久？")
    assert "¥5" in chat.say("/cost")


@pytest.mark.parametrize(
    "blocked",
    [
        Say(TEXT[:80], finish="content_filter: PROHIBITED_CONTENT"),
        Say(finish="content_filter: RECITATION"),
        Say(TEXT[:80], finish="SAFETY"),
        Say(TEXT[:80], finish="refusal"),
        PROVIDER_ERRORS["minimax"]["moderation"],
        ErrorEvent(Error(500, "output new_sensitive (1027)", type="api_error"), TEXT[:80]),
        Raw('{"choices": null, "base_resp": {"status_code": 1026, "status_msg": "input new_sensitive"}}'),
        events(saying(TEXT), {"choices": [{"finish_reason": "stop"}], "output_sensitive": True}, "[DONE]"),
    ],
)
def test_what_moderation_blocked_is_not_sent_again(room, blocked):
    chat = room.book(1)
    room.novelist.script("draft", blocked)
    shown = chat.say("/write")
    assert "审核拦下" in shown and WRITTEN not in shown and len(room.novelist.prompts["draft"]) == 2


@pytest.mark.parametrize(
    ("provider", "error", "advice"),
    [
        ("generic", PROVIDER_ERRORS["qwen"]["quota"], "等也不会恢复"),
        ("generic", PROVIDER_ERRORS["doubao"]["quota"], "等也不会恢复"),
        ("qwen", Error(429, "Free allocated quota exceeded.", "insufficient_quota"), "等也不会恢复"),
        ("generic", PROVIDER_ERRORS["kimi"]["period_limit"], "等额度重置"),
        ("openai", Error(429, "Rate limit reached on requests per day (RPD)", "rate_limit_exceeded"), "等额度重置"),
    ],
)
def test_a_used_up_allowance_is_neither_a_bad_key_nor_a_passing_limit(reopen, provider, error, advice):
    room, chat = reopen(at(provider))
    room.novelist.script("draft", error)
    shown = chat.say("/write")
    assert advice in shown and error.message in shown and "密钥" not in shown and "过几分钟" not in shown
    assert room.novelist.purposes == ["draft"]


@pytest.mark.parametrize("error", [PROVIDER_ERRORS["qwen"]["quota"], PROVIDER_ERRORS["kimi"]["period_limit"]])
def test_a_fallback_stands_in_for_a_model_whose_allowance_is_used_up(reopen, error):
    spare = reopen.enter(ModelStandIn(Novelist(), name="spare-writer"))
    others = {"models": {"spare": spare.settings().model_dump(exclude_unset=True)}, "routing": {"fallback": "spare"}}
    room, chat = reopen(lambda room: others)
    room.novelist.script("draft", error)
    shown = chat.say("/write")
    assert WRITTEN in shown and "额度已经用完，改由 spare-writer" in shown


@pytest.mark.parametrize(
    "page",
    [
        Raw("<html><body><h1>请完成安全验证</h1></body></html>", "text/html"),
        Raw("<!DOCTYPE html><style>p{color:red}</style><title>请完成安全验证</title>", "text/html", 403),
        Raw("\ufeff请完成安全验证<br>", "text/html"),
    ],
)
def test_a_gateways_page_is_tried_again_and_then_called_a_page(room, page):
    chat = room.book(1)
    room.novelist.script("draft", *[page] * 4)
    shown = chat.say("/write")
    assert "网页" in shown and "请完成安全验证" in shown
    assert not any(words in shown for words in ("没有这个模型", "密钥", "color", "<"))
    assert WRITTEN in chat.say("/retry")


@pytest.mark.parametrize(
    "deliver",
    [
        lambda text: Say(text, finish=""),
        lambda text: Say(text, finish="", usage_in=None),
        lambda text: Say(text, finish=None, delivery="json"),
        lambda text: events(saying(text), {"choices": [], "usage": {"prompt_tokens": 900, "completion_tokens": 80}}),
    ],
    ids=["usage and DONE", "DONE", "one piece", "usage"],
)
def test_a_whole_answer_needs_no_finish_reason(room, deliver):
    def respond(body):
        said = room.novelist(body)
        return deliver(said if isinstance(said, str) else json.dumps(said))

    room.model.respond, chat = respond, room.chat()
    chat.say("/new 渡口 一个摆渡人发现每位乘客都已死去")
    shown = chat.say("/write")
    assert LANTERN in shown and "第1章记下了" in shown
    assert room.novelist.purposes.count("brief") == room.novelist.purposes.count("draft") == 1


@pytest.mark.parametrize(
    ("purpose", "half"), [("draft", TEXT[:-6] + "半截"), ("extract", '{"summary": "半截", "facts": []')]
)
def test_half_an_answer_is_broken_off_however_neatly_its_stream_is_closed(room, purpose, half):
    chat = room.book(1)
    room.novelist.script(purpose, *[Say(half, finish="")] * 3)
    shown = chat.say("/write")
    assert "中途断掉" in shown and "半截" not in shown and WRITTEN not in shown


def test_an_answer_that_fills_its_cap_without_a_finish_reason_is_continued(room):
    chat = room.book(1)

    def up_to_the_cap(prompt):
        cap = room.model.requests[-1]["max_tokens"]
        return Say(chapter_text(2, length=cap), finish="", usage={"prompt_tokens": 900, "completion_tokens": cap})

    room.novelist.script("draft", up_to_the_cap)
    assert WRITTEN in chat.say("/write") and "continue" in room.novelist.purposes


@pytest.mark.parametrize(
    "form",
    [
        "{“summary”：“@”，“time”：null，“entities”：[{“name”：“沈舟”，“aliases”：[]}]，“facts”：[]}",
        '```json\n{"summary"："@"，"facts"：[]，"threads"：[]}\n```',
    ],
)
def test_json_in_full_width_punctuation_reaches_memory_at_the_first_call(room, form):
    chat, summary = room.book(1), "沈舟说：“起雾了”，便收了船。"
    room.novelist.script("extract", form.replace("@", summary))
    assert summary in chat.say("/write") and len(room.novelist.prompts["extract"]) == 2


@pytest.mark.parametrize(("retry_after", "least"), [(1, [2, 8, 20, 40]), (30, [30, 30, 30, 40])])
def test_retry_after_lengthens_a_pause_and_never_shortens_it(room, monkeypatch, model_pauses, retry_after, least):
    chat, waits = room.book(1), []
    monkeypatch.setattr(remote, "PAUSES", model_pauses)
    monkeypatch.setattr(Endpoint, "wait", lambda self, seconds, stop: waits.append(seconds))
    room.novelist.script("reply", *[Error(429, "max RPM: 3", retry_after=retry_after)] * 4, ANSWER)
    assert ANSWER["answer"] in chat.say("/ask 引魂铃的冷却多久？")
    assert all(one <= waited <= one * 1.25 for one, waited in zip(least, waits, strict=True))


@pytest.mark.parametrize("provider", ONE_AT_A_TIME)
def test_on_an_account_with_one_call_at_a_time_a_question_waits_for_the_draft(reopen, provider):
    room, chat = reopen(at(provider, light_name="standin-light"))
    room.model.other_names, draft, refused = ["standin-light"], Hang(TEXT), threading.Semaphore(0)

    def respond(body):
        asked = body["messages"][-1]["content"]
        if not draft.reached.is_set():
            return draft
        if not draft.released.is_set():
            refused.release()
            return replace(ONE_AT_A_TIME[provider], retry_after=0)
        return ANSWER if "冷却多久" in asked else {"findings": [], "summary": "夜渡。"}

    room.model.respond = respond
    chat.say("/write", work=False)
    writing = room.work_in_background()
    assert draft.reached.wait(20)
    chat.say("/ask 引魂铃的冷却多久？", work=False)
    asking = room.work_in_background()
    # Pauses take no time here, so a question that only paused would be refused again at once, and fail.
    assert refused.acquire(timeout=20) and not refused.acquire(timeout=0.5)
    draft.release()
    eventually(lambda: not (writing.is_alive() or asking.is_alive()))
    shown = chat.news()
    assert ANSWER["answer"] in shown and WRITTEN in shown


@pytest.mark.parametrize("loaded", [True, False])
def test_ollama_s_own_window_is_used_with_no_setting(reopen, loaded):
    room, chat = reopen(at("ollama"))
    room.model.window, room.model.ollama_window, room.model.loaded = None, 32_768, loaded
    assert WRITTEN in chat.say("/write 五千字")
    assert room.model.requests[0]["max_tokens"] > 5000 and "continue" not in room.novelist.purposes


def test_ollama_s_window_outranks_a_larger_setting_and_is_followed_through_a_restart(reopen):
    room, chat = reopen(at("ollama", window=65_536))
    room.model.ollama_window = 4096
    assert "OLLAMA_CONTEXT_LENGTH" in chat.say("/write 五千字") and not room.model.cut
    assert all(body["max_tokens"] < 4096 for body in room.model.requests)
    room.model.ollama_window, room.model.loaded = 32_768, False
    assert WRITTEN in chat.say("/retry")
    room.model.requests.clear()
    assert "5000 字" in chat.say("/write 五千字")
    assert max(body["max_tokens"] for body in room.model.requests) > 5000
