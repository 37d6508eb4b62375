"""The tasks that preview, import and export files, which takes too long for a reply. None calls a model."""

import secrets
from functools import partial

from sqlalchemy import delete, select

from core.book.scope import Book
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.messages.tables import Upload
from core.tasks.payloads import Arguments
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName
from core.text.errors import UserError
from core.text.strings import length_of
from core.transfer import exporting, importing
from core.transfer.folder import restoring
from core.transfer.folder.records import Folder
from core.transfer.manuscript import Manuscript, Splitting, listed
from core.transfer.summary import KeptFile, Role, Sample, Summary
from core.transfer.tables import ExportedFile

# WeCom takes 20 MB, and Feishu 30.
MAX_SENT_BYTES = 19_000_000
# Longer than delivery keeps trying.
KEEP_SECONDS = 14 * 24 * 3600
_MOST_COUNTED = 10


class UploadArguments(Arguments):
    # The id of the message that the files came with.
    inbox: int
    # See `Splitting`.
    example: str = ""
    keep_lines: bool = False
    choices: list[tuple[str, Role]] = []


class PreviewArguments(UploadArguments):
    # The ids of the workspace and the task that imported it.
    taken_up: tuple[str, int] | None = None


class ImportArguments(UploadArguments):
    append: bool


class ExportArguments(Arguments):
    format: str
    # The first and the last chapter's number, or None for the whole book.
    range: tuple[int, int] | None


def _uploaded(job: StepContext) -> Manuscript | Folder:
    from core.transfer.folder.packing import folder_among
    from core.transfer.reading import read_manuscript

    asked = UploadArguments.of(job.task)
    query = select(Upload.name, Upload.content).where(Upload.inbox_id == asked.inbox)
    with job.runtime.database.read() as tx:
        files = [(name, content) for name, content in tx.execute(query.order_by(Upload.id))]
    if not files:
        raise UserError("file_failed")
    return folder_among(files) or read_manuscript(files, Splitting(asked.example, asked.keep_lines, asked.choices))


def split(job: StepContext) -> Outcome[Summary]:
    try:
        manuscript = _uploaded(job)
        with job.read() as book:
            if isinstance(manuscript, Folder):
                report = restoring.describe(book, manuscript)
            else:
                report = importing.describe(book, manuscript, importing.place(book, manuscript))
    except UserError as problem:
        # The answer is that the file cannot be read. A failed task would offer to try the same bytes again.
        return Outcome(events=(Event.PREVIEW,), warning=problem)
    return Outcome(report, events=(Event.PREVIEW,))


def store(job: StepContext) -> Outcome[Summary]:
    manuscript = _uploaded(job)
    if isinstance(manuscript, Folder):
        changeset = restoring.store(job.write, job.actor, manuscript)
        with job.read() as book:
            report = restoring.describe(book, manuscript)
    else:
        with job.read() as book:
            placed = importing.place(book, manuscript, append=ImportArguments.of(job.task).append)
            report = importing.describe(book, manuscript, placed)
        changeset = importing.store(job.write, job.actor, manuscript, placed)
    report.changeset = changeset
    return Outcome(report, events=(Event.IMPORTED,))


def pack(job: StepContext) -> Outcome[Summary]:
    arguments = ExportArguments.of(job.task)
    kind, asked = arguments.format, arguments.range
    if kind == exporting.FOLDER:
        return _pack_folder(job)
    with job.read() as book:
        manuscript = exporting.manuscript_of(book, kind, exporting.Range(*asked) if asked else None)
    exporting.check_not_empty(manuscript)
    files = exporting.files_of(kind, manuscript, whole=not asked, max_bytes=MAX_SENT_BYTES)
    counted = [
        Sample(number=one.number, title=one.title, length=length_of(one.text, manuscript.language))
        for one in manuscript.sections
    ]
    report = Summary(
        chapters=len(manuscript.numbers),
        length=sum(one.length for one in counted),
        samples=counted if len(counted) <= _MOST_COUNTED else [],
        notes=listed(manuscript.notes),
    )
    return Outcome(effects=partial(_keep, report, files), events=(Event.EXPORTED,))


def _pack_folder(job: StepContext) -> Outcome[Summary]:
    from core.transfer.folder import describing, packing, rows, writing

    with job.whole_book(job.runtime.database.snapshot) as (_, book):
        folder = describing.folder_of(rows.rows_of(book))
        report = restoring.describe(book, folder)
    files = writing.files_of(folder)
    if not packing.fits_a_zip(files) or len(content := packing.zipped(files)) > MAX_SENT_BYTES:
        raise UserError("folder_too_large", id=book.id)
    return Outcome(effects=partial(_keep, report, [(packing.zip_name(folder), content)]), events=(Event.EXPORTED,))


def _keep(report: Summary, files: list[tuple[str, bytes]], book: Book) -> Summary:
    book.execute(delete(ExportedFile).where(ExportedFile.created_at < book.now() - KEEP_SECONDS))
    rows = [
        book.add(ExportedFile(key=secrets.token_hex(16), name=name, content=content, created_at=book.now()))
        for name, content in files
    ]
    report.files = [KeptFile(key=row.key, name=row.name) for row in rows]
    return report


SPLIT, STORE, PACK = (
    StepKind("split", split, Summary),
    StepKind("store", store, Summary),
    StepKind("pack", pack, Summary),
)
PREVIEW = TaskKind("preview", QueueName.SHORT, PreviewArguments, steps=(SPLIT,), shows_progress=False, asks_model=False)
IMPORT = TaskKind("import", QueueName.BOOK, ImportArguments, steps=(STORE,), shows_progress=False, asks_model=False)
EXPORT = TaskKind("export", QueueName.SHORT, ExportArguments, steps=(PACK,), shows_progress=False, asks_model=False)
