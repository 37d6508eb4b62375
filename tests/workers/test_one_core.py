import _thread
import os
import queue
from concurrent.futures import ThreadPoolExecutor

import pytest

from workers.one_core import Confinement

ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()

pytestmark = pytest.mark.skipif(len(ALLOWED) < 2, reason="needs Linux and two cores")


@pytest.fixture
def confinement():
    yield (confinement := Confinement())
    confinement.lift()


def test_all_threads_share_a_core_until_the_process_is_less_busy(confinement):
    with ThreadPoolExecutor(1) as early, ThreadPoolExecutor(1) as late:

        def cores(*pools):
            return [os.sched_getaffinity(0), *(pool.submit(os.sched_getaffinity, 0).result() for pool in pools)]

        assert cores(early) == [ALLOWED] * 2
        confinement.consider(1, 5000)
        confinement.consider(0.8, 500)
        [core] = os.sched_getaffinity(0)
        assert cores(early, late) == [{core}] * 3
        confinement.consider(0.5, 5000)
        assert cores(early, late) == [ALLOWED] * 3


def test_a_librarys_thread_is_let_go_too_when_the_threads_stop_taking_turns(confinement):
    asked, answered = queue.SimpleQueue(), queue.SimpleQueue()
    confinement.consider(1, 5000)
    _thread.start_new_thread(lambda: answered.put(asked.get() and os.sched_getaffinity(0)), ())
    confinement.consider(1, 0)
    asked.put(True)
    assert answered.get(timeout=10) == ALLOWED


@pytest.mark.parametrize(
    ("cores_used", "switches"),
    [(1, 50), (0.75, 5000), (1.9, 5000)],
    ids=["one busy thread", "not busy", "truly parallel"],
)
def test_a_process_that_is_not_crowded_is_left_alone(confinement, cores_used, switches):
    confinement.consider(cores_used, switches)
    assert os.sched_getaffinity(0) == ALLOWED
