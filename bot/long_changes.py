"""Going on with a long change, one batch to a transaction, while the messages to its book wait in the inbox."""

from bot.cards import Card
from bot.commands.memory.undo import undo_card
from bot.commands.team.approval import release
from bot.context import WriteContext
from bot.inbound import InboundMessage
from bot.task_kinds import KINDS
from config.settings import Settings
from core.agents.approval import is_required
from core.book.changesets import resume
from core.book.long_changes import end_long_change, long_change_of
from core.book.scope import Book
from core.book.tables.workspaces import Chat, Person, Role
from core.db.database import Transaction
from core.tasks.messages.outbox import post_card
from core.tasks.messages.tables import InboxItem
from core.text.errors import UserError

_RETRY_SECONDS = 1


def waits_for_long_change(tx: Transaction, settings: Settings, item: InboxItem, book: Book) -> bool:
    """Return whether the item must stay in the inbox. Any that waits runs a batch, so the change never stalls."""
    mark = long_change_of(book)
    if mark is None:
        return False
    asked = InboundMessage.model_validate(mark["asked"]) if "asked" in mark else None  # an import goes on by itself
    if asked is None or asked.chat_key != item.chat_key:
        item.not_before = tx.now() + _RETRY_SECONDS
    item.attempts = 0
    if asked is None:
        return True
    changes = resume(book, mark)
    if not changes.queued:
        end_long_change(book)
        chat, person = tx.get_one(Chat, asked.chat_key), tx.get_one(Person, changes.actor.person_id)
        ctx = WriteContext(tx, settings, asked, chat, person, book, Role(mark["role"]), item.id, KINDS)
        try:
            with tx.begin_nested():
                card = Card.model_validate(mark["card"]) if mark["card"] else undo_card(ctx, changes)
        except UserError as problem:  # the change stands, though what follows it up was refused
            card = ctx.say.problem_card(problem)
        if is_required(book):
            release(ctx)
        post_card(tx, chat.key, asked.thread, ctx.view.stamped(card, chat).model_dump(mode="json"))
        ctx.send_receipts()
    return True
