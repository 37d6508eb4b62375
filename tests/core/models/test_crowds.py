"""Many calls at once, which the event loop reads in batches."""

from concurrent.futures import ThreadPoolExecutor

from core.models import pacing
from tests.servers import eventually
from tests.standins.model import Hang, Say, prompt_of


def test_each_of_many_streams_arrives_whole(rig):
    it = rig(server={"respond": lambda request: Say(prompt_of(request)[-3:] * 50, piece=7, pause=0.005)})
    with ThreadPoolExecutor(20) as callers:
        answers = list(callers.map(it.ask, [f"第{number:02}章" for number in range(20)]))
    assert [answer.text for answer in answers] == [f"{number:02}章" * 50 for number in range(20)]


def test_a_new_call_is_sent_while_the_loop_rests(rig, monkeypatch):
    monkeypatch.setattr(pacing, "_REST_PER_STREAM", 600)
    monkeypatch.setattr(pacing, "_LONGEST_REST", 600)
    it = rig(server={"respond": lambda request: Hang()})
    with ThreadPoolExecutor(12) as callers:
        try:
            for count in range(1, 13):
                callers.submit(it.ask)
                eventually(lambda count=count: len(it.requests) == count)
        finally:
            it.model.close()
    assert len(it.requests) == 12
