"""Filling in a form where cards have no text box. It stays open until its opener next speaks, or time runs out."""

from bot.cards import Card, Form, Text
from bot.talk import history
from bot.turn import Turn
from core.errors import Problem
from core.messages.outbox import post_card

OPEN_MINUTES = 10


def open_form(turn: Turn) -> Form | None:
    line = history.last_said(turn.book, turn.chat.key, turn.person.id)
    if line is None or line.form is None or turn.tx.now() - line.created_at > OPEN_MINUTES * 60:
        return None
    return Form.model_validate(line.form)


def fill(turn: Turn, arguments: str) -> Card:
    say = turn.say
    if arguments == "cancel":
        return say.card("", say.text("fill.dropped"))
    if turn.book.id != turn.chat.workspace_id:
        raise Problem("fill_elsewhere", book=say.title_of(turn.book.workspace))
    form = history.form_shown(turn.book, turn.chat.key, arguments)
    line = history.last_said(turn.book, turn.chat.key, turn.person.id)
    if form is None or line is None:
        raise Problem("no_form")
    line.form = form.model_dump()
    if form.value:  # in a message of its own, which a phone can copy whole
        former = turn.view.stamped(say.card("", Text(text=form.value)), turn.chat)
        post_card(turn.tx, turn.chat.key, turn.incoming.thread, former.model_dump(mode="json"))
    return say.card(
        "",
        say.text("fill.change" if form.value else "fill.ask", label=form.label, minutes=OPEN_MINUTES),
        say.note("fill.in_group", name=turn.view.name_of(turn.person.id)) if turn.chat.is_group else None,
        buttons=(say.button("fill_cancel", "/fill cancel"),),
    )
