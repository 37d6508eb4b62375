import os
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
        confinement.consider(0.8, 100)
        [core] = os.sched_getaffinity(0)
        assert cores(early, late) == [{core}] * 3
        confinement.consider(0.5, 5000)
        assert cores(early, late) == [ALLOWED] * 3


@pytest.mark.parametrize(("cores_used", "switches"), [(1, 50), (0.75, 5000)], ids=["one busy thread", "not busy"])
def test_a_process_that_is_not_crowded_is_left_alone(confinement, cores_used, switches):
    confinement.consider(cores_used, switches)
    assert os.sched_getaffinity(0) == ALLOWED
