import threading
from concurrent.futures import ThreadPoolExecutor

from core.db import priority
from core.db.priority import Priority, PriorityLock, at_priority
from tests.servers import eventually


def test_an_ack_is_written_before_the_replies_that_were_waiting():
    lock, order, waiting = PriorityLock(), [], []

    def write(rank):
        with at_priority(rank):
            waiting.append(rank)
            with lock.writing():
                order.append(rank)

    with ThreadPoolExecutor(9) as threads, lock.writing():
        for rank in [Priority.REPLY] * 8 + [Priority.ACK]:
            threads.submit(write, rank)
        eventually(lambda: len(waiting) == 9)
        threading.Event().wait(0.1)
    assert order[0] == Priority.ACK


def enters(lock, rank):
    entered = threading.Event()

    def read():
        with at_priority(rank), lock.reading():
            entered.set()

    threading.Thread(target=read, daemon=True).start()
    return entered


def test_tasks_take_turns_and_hold_up_no_reply(monkeypatch):
    monkeypatch.setattr(priority, "_TURN_SECONDS", 60)
    lock = PriorityLock()
    with at_priority(Priority.TASK), lock.reading():
        task = enters(lock, Priority.TASK)
        assert enters(lock, Priority.REPLY).wait(30)
        assert not task.wait(0.1)
    assert task.wait(30)


def test_a_long_read_does_not_stop_other_tasks():
    lock = PriorityLock()
    with at_priority(Priority.TASK), lock.reading():
        assert enters(lock, Priority.TASK).wait(30)
