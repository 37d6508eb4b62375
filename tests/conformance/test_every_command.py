"""Every command in the table and every button that they lead to, with every role and with another book's ids."""

import importlib
import pkgutil
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from sqlalchemy import event

from bot import commands, dispatch
from bot.actions import Action
from bot.cards import Card
from bot.command_text import parsed
from bot.commands.table import BY_NAME, COMMANDS
from bot.context import Refusal, Usage
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Role
from core.text.errors import UserError
from tests.conformance.desk import ARGUMENTS
from tests.room import Shown

pytestmark = pytest.mark.long


def check(desk, text, **fields):
    """Returns what the owner was shown, and whether the owner's try changed the book."""
    command, call = parsed(text)
    action = call.action if call else command.action
    highest = getattr(action, "higher_role", None) or action.role
    for role in Role:
        tried = desk.try_(text, role, **fields)
        turned_down = bool(re.search("要由.+来做|的建议 P2", tried.made.text))
        assert not tried.changed_the_other, (text, role)
        assert "九十九级" not in tried.made, (text, role)
        assert "细作" not in tried.shown, (text, role)
        if not role.covers(action.role):
            assert not tried.changed, (text, role)
        elif role.covers(highest) and role != Role.READER:
            assert not turned_down, (text, role)
        if role == Role.READER:
            # A question is a task, and so a row of the book's.
            assert not tried.changed or command.name == "ask", text
    return tried


def test_every_command_and_button_with_every_role(desk):
    assert set(ARGUMENTS) <= set(BY_NAME)
    typed = {line: check(desk, line) for line in desk.lines()}
    assert sum(tried.changed for tried in typed.values()) > len(COMMANDS) / 2, "the tries must be worth refusing"
    cards = [tried.made for tried in typed.values()] + [desk.try_(f"/{one.name}", Role.OWNER).made for one in COMMANDS]
    cards.append(
        Shown([Card.model_validate(card) for key, card in desk.room.screen.shown.items() if key.startswith("group/")])
    )
    # One of each shape.
    buttons = {re.sub(r"\d+", "1", button.command)[:24]: button for shown in cards for button, _ in shown.buttons}
    assert len(buttons) > 60
    for button in buttons.values():
        check(desk, button.command, kind="click", workspace=desk.book)


def test_queries_and_resolving_write_nothing(desk, monkeypatch):
    execute, resolved = dispatch.execute, set()

    def watched(ctx, call, propose):
        def notice(statement, **_):
            assert statement.split()[0] in ("SELECT", "SAVEPOINT", "RELEASE"), (call.action.name, statement)

        ctx.tx.flush()
        event.listen(ctx.tx.connection(), "before_cursor_execute", notice, named=True)
        try:
            with suppress(Refusal, Usage, UserError):
                call.action.function(replace(ctx, book=ctx.book.visible_to(Audience.FULL)), **call.arguments)
            ctx.tx.flush()
        finally:
            event.remove(ctx.tx.connection(), "before_cursor_execute", notice)
        resolved.add(call.action)
        return execute(ctx, call, propose)

    monkeypatch.setattr(dispatch, "execute", watched)
    for line in {*desk.lines(), *(f"/{command.name}" for command in COMMANDS)}:
        desk.try_(line, Role.OWNER)
    assert len(resolved) > len(COMMANDS)


def test_every_action_has_a_name_of_its_own_and_a_schema():
    modules = (importlib.import_module(one.name) for one in pkgutil.walk_packages(commands.__path__, "bot.commands."))
    actions = {one for module in modules for one in vars(module).values() if isinstance(one, Action)}
    assert len({action.name for action in actions}) == len(actions) > len(COMMANDS)
    assert all(action.function.__doc__ for action in actions)


def test_every_command_with_ids_from_another_book(desk):
    """The sender owns that book too, so only the wall is in the way."""
    for command, line in zip(COMMANDS, desk.lines(), strict=True):
        assert "另一本书" in desk.try_(line, Role.OWNER, kind="click", workspace=desk.other).made
        # An owner may open a book to a group, or copy from it, by naming it.
        named_on_purpose = command.name in ("switch", "template", "style")
        for foreign in desk.foreign_ids[:-1] if named_on_purpose else desk.foreign_ids:
            tried = desk.try_(f"/{command.name} {foreign}", Role.OWNER)
            assert not tried.changed_the_other, (command.name, foreign)
            assert not re.search("九十九级|孤岛|打更人", tried.made.text), (command.name, foreign)
        if named_on_purpose:
            assert "孤岛" not in desk.try_(f"/{command.name} {desk.other}", Role.EDITOR).made
