"""What a command is given besides its arguments: a quoted message, a text file, or the author's own prose."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select

from bot import chat_history
from bot.command_text import prose_request
from bot.commands.command import Command, Request
from bot.context import ReadContext, Refusal, WriteContext
from bot.prose import RULE
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Role
from core.tasks.messages.tables import Upload
from core.text.decoding import decode_text
from core.text.errors import UserError
from core.transfer.formats.unsupported import refuse_unsupported
from core.transfer.pastes import joined_parts

MAX_MESSAGE = 10_000


def enclosed_text(ctx: WriteContext, quoted: str) -> str:
    """Join the quoted message and any text files. They are only ever a command's text, never a command."""
    texts = [quoted]
    for upload in ctx.tx.scalars(select(Upload).where(Upload.inbox_id == ctx.inbox_id).order_by(Upload.id)):
        if len(upload.content) > MAX_MESSAGE * 4:
            raise UserError("message_too_long", limit=MAX_MESSAGE)
        if not upload.name.lower().endswith((".txt", ".md")):
            raise UserError("file_not_text", name=upload.name)
        refuse_unsupported(upload.name, upload.content)
        texts.append(decode_text(upload.name, upload.content))
    enclosed = "\n".join(filter(None, texts)).strip()
    if len(enclosed) > MAX_MESSAGE:
        raise UserError("message_too_long", limit=MAX_MESSAGE)
    return enclosed


def with_prose(ctx: ReadContext, typed: str, quoted: str) -> Request:
    """Set the author's text apart, so that no sum in it is taken for a cap. A card of ours is not their text."""
    request = prose_request(typed, quoted)
    if prose := ctx.text_of_file():
        return replace(request, prose=joined_parts([prose, request.prose]) if request.prose.strip() else prose)
    if request.prose.strip() or quotes_our_card(ctx, quoted):
        return request
    return replace(request, prose=quoted)


@contextmanager
def prose_carried(command: Command, prose: str) -> Iterator[None]:
    """Give the author's text to the buttons of a question about the request, since a tap brings none."""
    try:
        yield
    except Refusal as refusal:
        buttons = tuple(
            one.model_copy(update={"command": one.command + RULE + prose})
            if prose and one.command.startswith(f"/{command.name}")
            else one
            for one in refusal.card.buttons
        )
        raise Refusal(refusal.card.model_copy(update={"buttons": buttons})) from None


def quotes_our_card(ctx: ReadContext, quoted: str) -> bool:
    known = ctx.book.visible_to(Audience.READER if ctx.role == Role.READER else Audience.FULL)
    return chat_history.is_ours(known, ctx.chat.key, quoted)
