import pytest
from sqlalchemy import Select, bindparam, event, insert, select, update
from sqlalchemy.exc import IntegrityError

from core.messages.tables import InboxItem
from core.storage.database import Transaction
from core.storage.statements import Statement
from core.tasks.tables import Lease

_ALL = select(Lease).order_by(Lease.name)
ALL, AFRESH = Statement(_ALL), Statement(_ALL.execution_options(populate_existing=True))
ADD = Statement(insert(Lease))
EXTEND = Statement(update(Lease).where(Lease.name == bindparam("named")))
NAMED = Statement(select(Lease.name).where(Lease.name.in_(bindparam("names", expanding=True))).order_by(Lease.name))


def add(tx, *names):
    for name in names:
        tx.ask(ADD, name=name, token="t", expires_at=1)


def test_a_row_that_is_loaded_twice_is_one_object_and_its_changes_are_saved(database):
    with database.write() as tx:
        add(tx, "a")
        first = tx.ask(ALL).scalar_one()
        first.token = "changed"
        assert tx.ask(ALL).scalar_one() is first is tx.get(Lease, "a") is tx.scalar(_ALL)
    with database.read() as tx:
        assert tx.scalar(select(Lease.token)) == "changed"


def test_a_loaded_row_is_overwritten_only_when_the_statement_says_so(database):
    with database.write() as tx:
        add(tx, "a")
        lease = tx.ask(ALL).scalar_one()
        tx.ask(EXTEND, named="a", expires_at=2)
        assert tx.ask(ALL).scalar_one().expires_at == 1
        assert tx.ask(AFRESH).scalar_one().expires_at == lease.expires_at == 2


def test_a_savepoint_takes_back_what_was_done_within_it(database):
    with database.write() as tx:
        add(tx, "a")
        lease = tx.get(Lease, "a")
        savepoint = tx.begin_nested()
        lease.token = "changed"
        add(tx, "b")
        savepoint.rollback()
        assert [(one.name, one.token) for one in tx.ask(ALL).scalars()] == [("a", "t")]


def test_a_list_may_have_another_length_each_time(database):
    with database.write() as tx:
        add(tx, "a", "b", "c")
        assert tx.ask(NAMED, names=["a"]).scalars().all() == ["a"]
        assert tx.ask(NAMED, names=["b", "c"]).scalars().all() == ["b", "c"]


def test_a_failure_is_of_the_usual_kind_and_shows_no_value(database):
    with pytest.raises(IntegrityError) as caught, database.write() as tx:
        tx.ask(ADD, name="a", token="manuscript", expires_at=1)
        tx.ask(ADD, name="a", token="manuscript", expires_at=1)
    assert "manuscript" not in str(caught.value)


def test_an_insert_gets_its_defaults_and_loses_what_cannot_be_stored(database):
    with database.write() as tx:
        tx.ask(
            Statement(insert(InboxItem)),
            dedupe_key="k",
            chat_key="c\x00",
            payload={"text": "雪"},
            received_at=1,
            status="ready",
        )
        row = tx.scalars(select(InboxItem)).one()
        assert (row.chat_key, row.payload, row.attempts) == ("c", {"text": "雪"}, 0)


def test_whoever_watches_the_connection_sees_every_statement(database):
    seen = []
    with database.write() as tx:
        event.listen(tx.connection(), "before_cursor_execute", lambda *call: seen.append(call[2].split()[0]))
        add(tx, "a")
        tx.ask(ALL)
    assert seen == ["INSERT", "SELECT"]


def test_each_query_of_a_book_gets_the_answer_that_sqlalchemy_gets(room, monkeypatch):
    ask, compared, differing = Transaction.ask, set(), []

    def asked_twice(tx, statement, /, **values):
        answer = ask(tx, statement, **values)
        if not (isinstance(statement.built, Select) and statement.shortcut(tx.connection().dialect, values)):
            return answer
        kept = answer.freeze()
        usual, ours = tx.connection().execute(statement.built, values).all(), kept().all()
        if statement.loads_objects and usual:
            ours = [[getattr(row, name) for name in usual[0]._fields] for (row,) in ours]
        if list(map(tuple, ours)) != list(map(tuple, usual)):
            differing.append((str(statement.built), ours, usual))
        if ours:
            compared.add(statement)
        return kept()

    monkeypatch.setattr(Transaction, "ask", asked_twice)
    monkeypatch.setattr(Transaction, "rows", lambda tx, statement, /, **values: tx.ask(statement, **values).all())
    chat = room.chat()
    chat.say("/new 渡口 一个摆渡人发现每位乘客都已死去")
    assert "第2章记下了" in chat.say("/write 1-2")
    assert not differing
    assert len(compared) > 30
