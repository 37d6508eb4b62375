"""Answering an online document's comments once a revision has worked them in."""

from sqlalchemy import select

from core.book.scope import Book
from core.book.tables.documents import SharedDocument
from core.book.tables.manuscript import Version, VersionStatus
from core.book.tables.team import Comment
from core.db.database import Transaction
from core.tasks.messages import outbox
from core.tasks.tables import Task
from core.text.strings import paragraphs_of


def answer_comments(tx: Transaction, task: Task) -> None:
    """Queue an answer to each of the task's comments that came from a document. One whose passage stands gets none."""
    book = Book(tx, task.workspace_id)
    made = select(Version).where(Version.chapter_id == task.chapter_id, Version.task_id == task.id)
    if not (version := book.first(made.where(Version.status == VersionStatus.CURRENT))):
        return
    paragraphs = set(paragraphs_of(version.text))
    applied = {
        comment.number
        for comment in book.all(select(Comment).where(Comment.task_id == task.id))
        if not comment.passages or any(one["quotation"] not in paragraphs for one in comment.passages)
    }
    if not applied:
        return
    for chat_key, token, threads in book.execute(
        select(SharedDocument.chat_key, SharedDocument.token, SharedDocument.threads)
    ).all():
        for thread, taken in threads.items():
            if taken["number"] in applied:
                answer = {"token": token, "comment": thread, "version": version.number}
                outbox.post(tx, chat_key, "", outbox.COMMENT_ANSWER, answer)
