"""Files that reach the inbox from a browser, and not from a platform."""

import asyncio
from collections.abc import Sequence

from aiohttp import BodyPartReader, web

from bot.inbound import Attachment, InboundMessage
from core.db.database import Transaction
from core.tasks.messages.tables import InboxItem, InboxStatus, Upload
from core.text.strings import storable
from core.transfer.limits import MAX_BYTES, MAX_MEMBERS
from core.transfer.unread_files import without_unread
from handlers.inbox.writer import dedupe_key

File = tuple[str, bytes]

_ROOM_FOR_THE_FORM = 1024 * 1024
_LONGEST_NAME = 200


class BadUpload(Exception):
    """A refused request. `reason` is a key under "error" in the page's wording."""

    def __init__(self, reason: str, status: int = 400) -> None:
        self.reason, self.status = reason, status


async def files_in(request: web.Request) -> list[File]:
    """Read the files of a multipart form, stopping at the size limit."""
    if (request.content_length or 0) > MAX_BYTES + _ROOM_FOR_THE_FORM:
        raise BadUpload("file_too_large", 413)
    files: list[File] = []
    room = MAX_BYTES
    try:
        async for part in await request.multipart():
            if not isinstance(part, BodyPartReader) or len(files) > MAX_MEMBERS:
                raise BadUpload("malformed")
            content = bytearray()
            while chunk := await part.read_chunk(1 << 18):
                content += chunk
                if len(content) > room:
                    raise BadUpload("file_too_large", 413)
            room -= len(content)
            if part.filename:
                files.append((storable(part.filename)[-_LONGEST_NAME:], bytes(content)))
    except (AssertionError, KeyError, ValueError, RuntimeError, web.RequestPayloadError):
        raise BadUpload("malformed") from None
    if not files:
        raise BadUpload("no_file")
    return await asyncio.to_thread(without_unread, files)


def put_with_files(tx: Transaction, incoming: InboundMessage, files: Sequence[File]) -> bool:
    """Store a message with its files; False for a duplicate. The inbox's sweep finds it within a second."""
    incoming = incoming.model_copy(update={"attachments": tuple(Attachment(name=name) for name, _ in files)})
    row = {"dedupe_key": dedupe_key(incoming), "chat_key": incoming.chat_key, "payload": incoming.model_dump()}
    insert = tx.upsert(InboxItem).values(**row, status=InboxStatus.READY, received_at=tx.now())
    inbox_id = tx.scalar(insert.on_conflict_do_nothing().returning(InboxItem.id))
    if inbox_id is not None:
        tx.add_all(Upload(inbox_id=inbox_id, name=name, content=content) for name, content in files)
    return inbox_id is not None
