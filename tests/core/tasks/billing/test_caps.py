import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from core.book.tables.workspaces import Workspace
from core.tasks.billing.tables import Charge
from core.tasks.tables import Lease
from tests.bot.schedules.conftest import Night
from tests.bot.team.conftest import mention
from tests.core.tasks.billing.conftest import PRICE, priced, total
from tests.servers import eventually
from tests.standins.model import Hang, Say, prompt_of
from tests.standins.novelist import chapter_text

RACERS = 20


class Meter:
    """The provider's own bill, at 100 and 400 a million. It answers questions at the longest that it may."""

    def __init__(self, room):
        self.money = self.tokens = self.flying = self.most_flying = self.calls = 0
        self._lock, room.model.respond = threading.Lock(), self

    def __call__(self, request):
        read, written = len(prompt_of(request)) * 3 // 4, request["max_tokens"]
        with self._lock:
            self.money += (read * 100 + written * 400) / 1e6
            self.tokens, self.calls, self.flying = self.tokens + read + written, self.calls + 1, self.flying + 1
            self.most_flying = max(self.most_flying, self.flying)
        time.sleep(0.3)
        with self._lock:
            self.flying -= 1
        return Say(json.dumps({"answer": "桐油。"}), usage={"prompt_tokens": read, "completion_tokens": written})


def race(room):
    task_ids = room.next_tasks()
    assert len(task_ids) == RACERS
    with ThreadPoolExecutor(RACERS) as workers:
        list(workers.map(room.runner.run, task_ids))


def ask_all(chats):
    for number, chat in enumerate(chats):
        chat.say(f"/ask 沈舟的风灯第{number}夜烧什么", f"user{number}" if chat.is_group else "lin", work=False)


@pytest.mark.parametrize(("cap", "unit"), [("5", "money"), ("15000 tokens", "tokens")])
def test_twenty_tasks_racing_for_a_books_cap_never_exceed_it(open_any_priced, cap, unit):
    room = open_any_priced()
    chat = room.book(1, "group", is_group=True)
    room.seconds_ahead += 86_400
    chat.say(f"/budget {cap}")
    meter, limit = Meter(room), float(cap.split()[0])
    ask_all([chat] * RACERS)
    race(room)
    assert limit * 0.7 < getattr(meter, unit) <= limit and meter.most_flying > 1
    assert chat.news().text.count("今天的预算用到头了") == RACERS - meter.calls > 0


def test_twenty_books_racing_for_the_operators_cap_never_exceed_it(open_any_priced):
    room = open_any_priced(lambda room: priced(room, money={"daily_cap": 5}))
    chats = [room.chat(f"chat{number}") for number in range(RACERS)]
    for chat in chats:
        for line in ("/new 渡口", "/remember 沈舟的风灯烧桐油"):
            chat.say(line, work=False)
        chat.say("/cancel", work=False)
    meter = Meter(room)
    ask_all(chats)
    race(room)
    assert 3.5 < meter.money <= 5 and total(room) == pytest.approx(meter.money)
    refused = [shown for chat in chats if "每日总预算" in (shown := chat.news())]
    assert refused and "已用" not in refused[0], "what other books spend is not shown"


def test_a_providers_limits_hold_across_workers(open_any_priced):
    limits = {"concurrency": 3, "calls_per_minute": 12}
    room = open_any_priced(lambda room: {"model": room.model.settings(**limits), "lease_seconds": 600})
    chat = room.book(1, "group", is_group=True)
    room.seconds_ahead += 61
    meter = Meter(room)
    ask_all([chat] * RACERS)
    racing = threading.Thread(target=race, args=[room])
    racing.start()
    eventually(lambda: meter.calls == 12 and not meter.flying, 60)
    time.sleep(0.5)
    assert meter.calls == 12
    room.seconds_ahead += 61
    racing.join()
    assert (meter.calls, meter.most_flying) == (RACERS, 3)


def test_a_runs_cap_pauses_it_and_raising_it_pays_for_nothing_twice(open_any_priced):
    room = open_any_priced()
    chat = room.book(1)
    before = total(room)
    stopped = chat.say("/write 2-5 最多3块")
    assert "这一批的预算用到头了" in stopped and "第5章记下了" not in stopped and total(room) - before <= 3
    assert "这一批的预算用到头了" in chat.say("继续")
    assert "第5章记下了" in chat.say("/budget 本批 50")
    assert [room.novelist.purposes.count(one) for one in ("draft", "review", "extract")] == [5, 5, 5]


def test_a_days_cap_lifts_at_the_books_midnight(open_priced):
    night = Night(open_priced(lambda room: priced(room, time_zone="America/New_York")))
    chat = night.book()
    with night.room.database.write() as tx:
        tx.execute(update(Workspace).values(time_zone="Asia/Shanghai"))
    chat.say("/budget 3")
    stopped = chat.say("/write 2-4")
    assert "今天的预算用到头了" in stopped and "01-08 00:00 会自动继续" in stopped
    calls = len(night.room.novelist.purposes)
    assert not night.at("07 23:59", chat).cards and len(night.room.novelist.purposes) == calls
    night.at("08 00:01", chat)
    assert len(night.room.novelist.purposes) > calls


def test_a_night_that_reaches_its_cap_says_so_once_and_can_go_on(open_priced):
    night = Night(open_priced())
    chat = night.book()
    chat.say("今晚写五章，最多3块，有硬伤就停")
    before = total(night.room)
    assert not night.at("07 22:00", chat).cards and 0 < total(night.room) - before <= 3
    digest = night.at("08 08:00", chat)
    assert len(digest.cards) == 1 and "这一批的预算用到头了" in digest
    card = chat.click(digest, "调预算")
    chat.click(card, next(button.label for button, _ in card.buttons if button.label.startswith("调到")))
    assert total(night.room) - before > 1.5


def test_each_night_of_a_repeating_schedule_has_its_own_cap(open_priced):
    night = Night(open_priced())
    chat = night.book()
    chat.say("每天上午9点写五章，最多3块")
    spent, drafts = [total(night.room)], [night.drafts]
    for day in ("08", "09", "10"):
        digest = night.at(f"{day} 09:00", chat)
        assert len(digest.cards) == 1 and "下一次定时会从这里接着写" in digest
        spent, drafts = [*spent, total(night.room)], [*drafts, night.drafts]
        assert 0 < spent[-1] - spent[-2] <= 3 and drafts[-1] > drafts[-2]
    prompts = night.room.novelist.prompts["draft"]
    assert len(set(prompts)) == len(prompts)


def test_a_budget_of_nothing_stops_every_call_and_only_an_editor_lifts_it(open_priced):
    room = open_priced()
    chat = room.book(1, "group", is_group=True)
    assert "已停止花钱" in chat.say("/budget 0", "wu")
    calls = len(room.novelist.purposes)
    for line in ("/ask 灯里烧什么", "你觉得这一章的节奏还能怎么调", "/write"):
        assert "预算是 0" in chat.say(line), line
    chat.say("/dream")
    assert "第1趟船" in chat.say("看1")
    chat.say("/budget 20", "wu")
    assert len(room.novelist.purposes) == calls
    chat.say("/role @qing 编辑", mentions=mention("qing"))
    assert "第2章记下了" in chat.say("/budget 20", "qing")


def test_a_call_whose_worker_died_stays_charged_and_holds_no_place(open_priced):
    room = open_priced(lambda room: {"model": room.model.settings(price=PRICE, concurrency=1)})
    chat = room.book(1)
    hang = room.novelist.script("draft", Hang(then=chapter_text(2, length=300)))
    chat.say("/write", work=False)
    before, worker = total(room, Charge.output_tokens), room.work_in_background()
    assert hang.reached.wait(30)
    reserved = room.model.requests[-1]["max_tokens"]
    assert total(room, Charge.output_tokens) - before == reserved
    room.keeper._held.clear()  # a dead worker neither renews its lease nor hears that it is lost
    with room.database.write() as tx:
        tx.execute(update(Lease).values(expires_at=0).where(Lease.name.like("writer:%")))
    assert "第2章记下了" in chat.say("/tasks")
    assert "1 次调用没拿到用量" in chat.say("/cost") and total(room, Charge.output_tokens) - before > reserved
    hang.release()
    worker.join()


@pytest.mark.parametrize("typed", ["/budget -5", "/budget 很多", "/budget 1e9", "/budget nan", "/cost 昨年"])
def test_what_is_no_amount_changes_nothing(room, typed):
    chat = room.book()
    assert "这样用" in chat.say(typed) and "没有设上限" in chat.say("/budget")


SMALL_CALLS = ["/ask 沈舟捡到20块了吗", "/interview 沈舟捡到20块", "/new 孤岛 沈舟捡到20块"]


@pytest.fixture
def begun(open_priced):
    chat = open_priced().chat()
    chat.room.novelist.script("reply", {"answer": "捡到了。"})
    chat.say("/new 渡口")
    chat.say("/remember 沈舟捡到了20块")
    return chat


@pytest.mark.parametrize("words", SMALL_CALLS[:2])
def test_the_books_cap_holds_for_a_question_and_the_interview(begun, words):
    begun.say("/budget 100 tokens")
    assert "上限" in begun.say(words) and begun.room.novelist.purposes == []


@pytest.mark.parametrize("words", SMALL_CALLS)
def test_so_does_a_cap_in_their_own_words_which_are_kept_whole(begun, words):
    novelist = begun.room.novelist
    assert "上限" in begun.say(f"{words}，最多100token") and novelist.purposes == []
    begun.say(f"{words}，预算5万")
    assert f"{words.split()[-1]}，预算5万" in novelist.prompts[novelist.purposes[0]][0]


def test_a_readers_question_keeps_to_its_cap(open_priced):
    room = open_priced()
    chat = room.book(1, is_group=True)
    chat.say("/role 新成员 读者")
    calls = len(room.novelist.purposes)
    chat.say("/ask 沈舟是谁，最多100token", "mei")
    assert len(room.novelist.purposes) == calls
    room.novelist.script("reply", {"answer": "摆渡人。"})
    chat.say("/ask 沈舟是谁，最多10万token", "mei")
    assert len(room.novelist.purposes) == calls + 1
