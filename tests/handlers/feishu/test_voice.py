"""Voice messages, with Feishu's transcript or a model's."""

import pytest
from sqlalchemy import select

from bot.agent import task
from config.settings import AccessSettings
from core.llm.interface import Stopped
from core.tasks.billing.tables import TRANSCRIPTION, Charge
from tests.handlers.feishu.room import feishu_room, new_book
from tests.handlers.feishu.test_linked_docs import BOOK
from tests.servers import eventually
from tests.standins.feishu.library import LINK_SCOPES
from tests.standins.model import KEY, NAME, Error, Raw
from tests.standins.novelist import running


def transcribing(room):
    return {"transcription": {"base_url": room.model.url, "name": NAME, "api_key": KEY, "price": 0.5}}


@pytest.fixture
def listening(sqlite_url):
    with feishu_room(sqlite_url, more=transcribing) as room:
        yield room


def speaks(room, chat, **voice):
    before = len(chat.messages)
    room.spoken = chat.send_voice(**voice)
    for _ in range(3):  # transcribed, understood, carried out
        room.settle(chat)
    return "\n".join(message.text for message in chat.messages[before:])


def spent(room):
    with room.database.read() as tx:
        return tx.scalars(select(Charge.money).where(Charge.step == TRANSCRIPTION)).all()


@pytest.mark.parametrize("transcript", ["写下一章。", "/写下一章"])
def test_what_costs_is_confirmed_and_a_spoken_yes_confirms_it(listening, transcript):
    chat = new_book(listening, listening.feishu.private())
    shown = speaks(listening, chat, transcript=transcript)
    assert "我听到的是：“写下一章" in shown and "要这样做吗" in shown and "draft" not in listening.novelist.purposes
    speaks(listening, chat, transcript="好的")
    assert "draft" in listening.novelist.purposes and not listening.model.recordings


@pytest.mark.parametrize(
    ("words", "inferred"),
    [("记住：深州怕水", None), ("第一章结尾再冷一点吧", "/revise 1 结尾再冷一点"), ("接着这章往下来点", "/append 1")],
)
def test_what_changes_the_book_is_confirmed(bot, words, inferred):
    chat = new_book(bot, bot.feishu.private(), chapters=1)
    bot.novelist.script("talk", running(inferred))
    calls = len(bot.novelist.purposes)
    assert "要这样做吗" in speaks(bot, chat, transcript=words)
    assert set(bot.novelist.purposes[calls:]) <= {"talk"}
    chat.say("/memory")
    bot.settle(chat)
    assert "深州" not in chat.messages[-1].text


@pytest.mark.parametrize("by_model", [False, True])
@pytest.mark.parametrize(("words", "told"), [("导入", "共 2 章"), ("第1章以这个为准", "打字再说一遍")])
def test_a_spoken_reply_to_a_doc_link(listening, by_model, words, told):
    chat = new_book(listening, listening.feishu.private(), chapters=1)
    listening.feishu.scopes |= LINK_SCOPES
    link = chat.say(listening.feishu.library.add("渡口", BOOK, owner="lin").url)
    listening.settle(chat)
    listening.model.transcripts.append(words)
    assert told in speaks(listening, chat, transcript=None if by_model else words, quote=link)


@pytest.mark.parametrize("point", ["transcript_of", "hand_in"])
def test_a_restart_during_a_transcription_loses_and_repeats_nothing(listening, monkeypatch, point):
    def stop(*_):
        monkeypatch.undo()
        raise Stopped

    chat = new_book(listening, listening.feishu.private())
    listening.model.transcripts += ["帮助"] * 2
    chat.send_voice()
    [task_id] = eventually(listening.next_tasks)
    monkeypatch.setattr(task, point, stop)
    listening.runner.run(task_id)
    listening.restart()
    for _ in range(2):
        listening.settle(chat)
    assert sum("我听到的是：“帮助”" in one.text for one in chat.messages) == 1
    assert len(spent(listening)) == len(listening.model.recordings) == 1 + (point == "hand_in")


def test_what_only_shows_something_runs_at_once(bot):
    shown = speaks(bot, new_book(bot, bot.feishu.private(), chapters=1), transcript="看第一章")
    assert "我听到的是" in shown and "第1章" in shown and "要这样做吗" not in shown


def test_with_no_transcript_and_no_model_it_says_what_to_set(bot):
    assert "INKROOM_TRANSCRIPTION__NAME" in speaks(bot, new_book(bot, bot.feishu.private()))
    assert "download" not in bot.feishu.calls


def test_a_model_transcribes_it_once_and_the_book_pays_by_its_length(listening):
    chat = new_book(listening, listening.feishu.private())
    listening.model.transcripts.append("你觉得这个开头立得住吗")
    listening.novelist.script("talk", "立得住。")
    shown = speaks(listening, chat, audio=b"OggS\xff", seconds=30)
    assert "我听到的是：“你觉得这个开头立得住吗”" in shown and "立得住。" in shown
    listening.spoken.redeliver(new_event_id=True)
    chat.say("/cost")
    listening.settle(chat)
    chat.wait_for("语音转写")
    assert listening.model.recordings == [("voice.ogg", b"OggS\xff")] and spent(listening) == [pytest.approx(0.25)]
    assert listening.spoken.reactions == ["OnIt"]


def test_a_cap_stops_it_before_the_call(listening):
    chat = new_book(listening, listening.feishu.private())
    chat.say("/budget 300 tokens")
    assert "花费已到上限" in speaks(listening, chat, seconds=30)
    assert not listening.model.recordings


def test_a_stranger_costs_nothing(sqlite_url):
    closed = {"access": AccessSettings(people=["ou_zhou"])}
    with feishu_room(sqlite_url, more=lambda room: transcribing(room) | closed) as room:
        assert "我听到" not in speaks(room, room.feishu.private())
        assert not (room.model.recordings or spent(room))


@pytest.mark.parametrize(
    ("fault", "told", "cost"),
    [
        (Error(429, "Rate limit"), "正忙", 0),
        (Error(401, f"Bad key {KEY}"), "没转写成", 0),
        (Raw("{"), "没转写成", 0.05),
    ],
)
def test_a_failure_is_explained_and_can_be_retried(listening, fault, told, cost):
    chat = new_book(listening, listening.feishu.private())
    listening.model.transcripts += [fault, "帮助"]
    shown = speaks(listening, chat)
    assert told in shown and KEY not in shown and spent(listening) == [pytest.approx(cost)]
    chat.click(chat.messages[-1], "重试")
    listening.settle(chat)
    listening.settle(chat)
    chat.wait_for("我听到的是：“帮助”")


def test_silence_is_not_sent_round_again(listening):
    listening.model.transcripts.append(" ")
    assert "没听清" in speaks(listening, new_book(listening, listening.feishu.private()))
