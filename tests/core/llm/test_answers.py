import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.llm import reply
from core.llm.interface import Answer
from tests.standins.model import Drop, Hang, Raw, Say, cut_off, prompt_of

TEXT = "雨下了一夜。\n\n林晚\u2028把船撑离渡口。"
USAGE = {"prompt_tokens": 900, "completion_tokens": 70}


@pytest.mark.parametrize("delivery", ["stream", "one_chunk", "json"])
def test_an_answer_and_its_record(rig, delivery):
    it = rig(Say(TEXT, piece=3, usage=USAGE, delivery=delivery), server={"window": None})
    assert it.ask() == Answer(TEXT)
    [record] = it.records
    assert (record.outcome, record.answer, record.input_tokens, record.output_tokens) == ("ok", TEXT, 900, 70)
    assert (record.provider, record.model, record.request) == ("generic", it.server.name, it.request())
    assert it.recording_threads == [threading.current_thread()]
    assert it.requests[0]["stream"] is True


@pytest.mark.parametrize(
    "said",
    [
        Say(TEXT, reasoning="先想想。"),
        Say(TEXT, reasoning="先想想。", reasoning_field="reasoning"),
        Say(f"<think>先想想。</think>\n\n{TEXT}", piece=2),
        Say(f"先想想。\n</think>\n{TEXT}", piece=2),
        Say(f"{TEXT[:3]}<thinking>再想想。</thinking>{TEXT[3:]}"),
        Say(f"{TEXT}<think>还没想完"),
        Say(f"{TEXT}\x00\ud83d"),
    ],
)
def test_only_the_story_is_kept(rig, said):
    it = rig(said)
    assert it.ask().text == it.records[0].answer == TEXT


def test_a_character_split_between_chunks_is_joined(rig):
    assert rig(Say("船\ud83d\udea3", piece=1)).ask().text == "船🚣"


def test_a_cut_answer_says_so_and_loses_its_half_character(rig):
    it = rig(cut_off("林晚把船\ufffd\ufffd"))
    assert it.ask() == Answer("林晚把船", cut_off=True)
    assert it.outcomes == ["cut_off"]


@pytest.mark.parametrize(
    ("place", "cache"),
    [
        ("last", {"prompt_tokens_details": {"cached_tokens": 640}}),
        ("finish", {"prompt_cache_hit_tokens": 640, "prompt_cache_miss_tokens": 260, "prompt_tokens_details": None}),
        ("choice", {"cached_tokens": 640}),
    ],
)
def test_usage_is_found_wherever_it_is(rig, place, cache):
    it = rig(Say(TEXT, usage=USAGE | cache, usage_in=place))
    it.ask()
    [record] = it.records
    assert (record.input_tokens, record.cached_tokens, record.output_tokens) == (900, 640, 70)
    assert not record.tokens_estimated


@pytest.mark.parametrize("usage", [{"usage_in": None}, {"usage": {"prompt_tokens": 0, "completion_tokens": 0}}])
def test_missing_usage_is_estimated_with_the_reasoning(rig, usage):
    it = rig(Say("字" * 100, reasoning="想" * 50, **usage))
    it.ask("问" * 300)
    [record] = it.records
    assert record.tokens_estimated and record.output_tokens == 150 and 300 < record.input_tokens < 350


def test_a_finished_answer_survives_a_drop_before_the_usage(rig):
    it = rig(Drop(TEXT, finish="stop"))
    assert it.ask() == Answer(TEXT)
    assert it.outcomes == ["ok"]


def test_a_finished_answer_does_not_wait_for_a_server_that_never_closes(rig, monkeypatch):
    class NeverCloses:
        async def send(self, call):
            await call.chunk({"content": TEXT}, "stop")
            return await Hang(keep_alive=True).send(call)

    monkeypatch.setattr(reply, "USAGE_SECONDS", 0.1)
    assert rig(NeverCloses(), deadline_seconds=10).ask() == Answer(TEXT)


def test_odd_chunks_and_a_wrong_content_type_are_tolerated(rig):
    chunks = ["null", '{"choices": null}', '{"choices": [{"delta": null, "finish_reason": ""}], "usage": []}']
    chunks += ['{"choices": [{"delta": {"content": [{"type": "text", "text": "好"}]}, "finish_reason": "STOP"}]}']
    assert rig(Raw("".join(f"data: {chunk}\n\n" for chunk in chunks))).ask() == Answer("好")


def test_calls_run_side_by_side_and_keep_their_own_answers(rig):
    together = threading.Barrier(16, timeout=20)

    def echo(request):
        together.wait()
        return Say(prompt_of(request), piece=2)

    it, prompts = rig(server={"respond": echo}), [f"第{number}章" for number in range(16)]
    with ThreadPoolExecutor(16) as pool:
        assert [answer.text.split()[-1] for answer in pool.map(it.ask, prompts)] == prompts
