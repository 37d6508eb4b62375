"""Reading and writing files takes seconds, so a chat leaves it to these tasks. None of them calls a model."""

import secrets

from sqlalchemy import delete, select

from core.errors import Problem
from core.exchange import exporting, importing
from core.exchange.manuscript import Manuscript, listed
from core.exchange.tables import ExportedFile
from core.messages.tables import Upload
from core.storage.base import Json
from core.tasks.events import Event
from core.tasks.job import Job
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.tables import Lane
from core.text import length_of
from core.workspaces.book import Book

# WeCom takes 20 MB, and Feishu 30.
MAX_SENT_BYTES = 19_000_000
# Longer than delivery keeps trying.
KEEP_SECONDS = 14 * 24 * 3600
_MOST_COUNTED = 10


def _uploaded(job: Job) -> Manuscript:
    from core.exchange.reading import read_manuscript

    query = select(Upload.name, Upload.content).where(Upload.inbox_id == job.task.arguments["inbox"])
    with job.studio.database.read() as tx:
        files = [(name, content) for name, content in tx.execute(query.order_by(Upload.id))]
    if not files:
        raise Problem("file_failed")
    return read_manuscript(files)


def split(job: Job) -> Outcome:
    try:
        manuscript = _uploaded(job)
        with job.read() as book:
            report = importing.describe(book, manuscript, importing.place(book, manuscript))
    except Problem as problem:
        # The answer is that the file cannot be read. A failed task would offer to try the same bytes again.
        return Outcome(events=(Event.PREVIEW,), warning=problem)
    return Outcome(report, events=(Event.PREVIEW,))


def store(job: Job) -> Outcome:
    manuscript = _uploaded(job)
    with job.read() as book:
        placed = importing.place(book, manuscript, append=job.task.arguments["append"])
        report = importing.describe(book, manuscript, placed)
    changeset = importing.store(job.write, job.actor, manuscript, placed)
    return Outcome(report | {"changeset": changeset}, events=(Event.IMPORTED,))


def pack(job: Job) -> Outcome:
    kind, asked = job.task.arguments["format"], job.task.arguments["range"]
    with job.read() as book:
        manuscript = exporting.manuscript_of(book, kind, exporting.Range(*asked) if asked else None)
    exporting.check_not_empty(manuscript)
    files = exporting.files_of(kind, manuscript, whole=not asked, max_bytes=MAX_SENT_BYTES)
    counted: list[Json] = [
        {"number": one.number, "title": one.title, "length": length_of(one.text, manuscript.language)}
        for one in manuscript.sections
    ]

    def effects(book: Book) -> Json:
        book.run(delete(ExportedFile).where(ExportedFile.created_at < book.now() - KEEP_SECONDS))
        rows = [
            book.add(ExportedFile(key=secrets.token_hex(16), name=name, content=content, created_at=book.now()))
            for name, content in files
        ]
        return {"files": [{"key": row.key, "name": row.name} for row in rows]}

    report = {
        "chapters": len(manuscript.numbers),
        "length": sum(one["length"] for one in counted),
        "samples": counted if len(counted) <= _MOST_COUNTED else [],
        "notes": listed(manuscript.notes),
    }
    return Outcome(report, effects, events=(Event.EXPORTED,))


# Arguments: "inbox", the message that the files came with.
PREVIEW = TaskKind("preview", Lane.SHORT, steps=(StepKind("split", split),), shows_progress=False)
# Arguments: "inbox", and "append".
IMPORT = TaskKind("import", Lane.BOOK, steps=(StepKind("store", store),), shows_progress=False)
# Arguments: "format", and "range", a first and a last number or null.
EXPORT = TaskKind("export", Lane.SHORT, steps=(StepKind("pack", pack),), shows_progress=False)
