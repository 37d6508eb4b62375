"""`inkroom import` and `inkroom export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.parsing import take_chapters
from bot.views.exchange import told, total
from bot.wording import Voice
from core.errors import Problem
from core.exchange import exporting, importing, limits
from core.exchange.folder import packing, restoring
from core.exchange.folder.describing import folder_of
from core.exchange.folder.records import Folder
from core.exchange.folder.rows import rows_of
from core.exchange.folder.writing import files_of
from core.exchange.manuscript import Manuscript, listed
from core.history.changesets import Actor
from core.manuscript.chapters import MAX_CHAPTERS
from core.storage.database import Transaction
from core.workspaces import directory
from core.workspaces.book import Book
from core.workspaces.tables import Person, Workspace
from handlers.cli.output import remark, show
from handlers.cli.startup import Installation, fail, installation
from workers.presence import live_servers


def import_files(paths: list[Path], workspace_name: str | None, *, append: bool, dry_run: bool) -> None:
    with installation() as opened:
        brought = _brought(opened, paths)
        about = brought.about if isinstance(brought, Folder) else brought
        with opened.database.write() as tx:
            operator = directory.person_for(tx, *directory.OPERATOR)
            workspace = _workspace(opened, tx, operator, workspace_name or about.title, about.language)
            book, person_id = Book(tx, workspace.id), operator.id
            workspace_id, title = workspace.id, workspace.title
            if isinstance(brought, Folder):
                if not restoring.can_take(book, brought):
                    fail(opened.say("folder_name_taken", title=title))
                report, placed = restoring.describe(book, brought), []
            else:
                placed = importing.place(book, brought, append=append)
                report = importing.describe(book, brought, placed)
            alone = not live_servers(tx)
            if dry_run:
                tx.rollback()
        say = Voice(opened.settings.language)
        show("\n".join([total(say, report, about.language), *(one.text for one in told(say, report["notes"]))]))
        if dry_run:
            return

        @contextmanager
        def write() -> Iterator[Book]:
            with opened.database.write() as tx:
                yield Book(tx, workspace_id)

        try:
            if isinstance(brought, Folder):
                changeset = restoring.store(write, Actor(person_id), brought)
            else:
                changeset = importing.store(write, Actor(person_id), brought, placed, alone=alone)
        except KeyboardInterrupt:
            fail(opened.say("import_cut_short"), 130)
        show(opened.say("imported" if changeset else "unchanged", title=title, id=workspace_id, number=changeset))


def _brought(opened: Installation, paths: list[Path]) -> Manuscript | Folder:
    from core.exchange.reading import read_manuscript

    try:
        if len(paths) == 1 and paths[0].is_dir() and (folder := packing.folder_at(paths[0])):
            return folder
    except OSError as error:
        fail(opened.say("cannot_read", path=error.filename, reason=error.strerror))
    files = _read(opened, paths)
    return packing.folder_among(files) or read_manuscript(files)


def _read(opened: Installation, paths: list[Path]) -> list[tuple[str, bytes]]:
    files, room = [], limits.MAX_BYTES
    for path in paths:
        try:
            with path.open("rb") as file:
                content = file.read(room + 1)
        except OSError as error:
            fail(opened.say("cannot_read", path=path, reason=error.strerror))
        if (room := room - len(content)) < 0:
            raise limits.too_large()
        files.append((path.name if len(paths) == 1 else path.as_posix(), content))
    return files


def _workspace(opened: Installation, tx: Transaction, owner: Person, name: str, language: str) -> Workspace:
    try:
        return directory.pick_workspace(directory.all_workspaces(tx), name)
    except Problem as problem:
        if problem.code != "no_such_book":
            raise
    title = directory.checked_title(name.strip("《》"))
    workspace = directory.create_workspace(tx, owner, language=language, time_zone=opened.settings.time_zone)
    workspace.title = title
    return workspace


def export_book(workspace_name: str | None, kind: str | None, chapters: str | None, output: Path | None) -> None:
    with installation() as opened:
        output = None if str(output) == "-" else output
        suffix = output.suffix.lower().lstrip(".") if output else ""
        if kind == exporting.FOLDER or (kind is None and output and (suffix == "zip" or output.is_dir())):
            if output is None or chapters:
                fail(opened.say("folder_needs_output"), 2)
            _export_folder(opened, opened.workspace(workspace_name), output)
            return
        kind = (kind or (suffix if suffix in exporting.FORMATS else "jsonl")).replace("markdown", "md")
        workspace = opened.workspace(workspace_name)
        with opened.database.read() as tx:
            manuscript = exporting.manuscript_of(Book(tx, workspace.id), kind, _range(opened, chapters))
        if chapters or kind != "jsonl":  # no lines is a true answer to a script
            exporting.check_not_empty(manuscript)
        content = exporting.written_as(kind, manuscript)
        if output is None:
            if sys.stdout.isatty():
                if kind in ("docx", "epub"):
                    fail(opened.say("needs_output", format=kind))
                show(content.decode("utf-8-sig").rstrip())
            else:
                sys.stdout.buffer.write(content)
            return
        try:
            output.write_bytes(content)
        except OSError as error:
            fail(opened.say("cannot_write", path=output, reason=error.strerror))
        for note in told(Voice(opened.settings.language), listed(manuscript.notes)):
            remark(note.text)
        remark(opened.say("exported", count=len(manuscript.numbers), path=output))


def _export_folder(opened: Installation, workspace: Workspace, output: Path) -> None:
    with opened.database.snapshot() as tx:
        rows = rows_of(Book(tx, workspace.id))
    files = files_of(folder_of(rows))
    try:
        if output.suffix.lower() == ".zip":
            if not packing.fits_a_zip(files):
                fail(opened.say("folder_too_large_for_zip"))
            output.write_bytes(packing.zipped(files))
        elif output.is_dir() and any(output.iterdir()):
            fail(opened.say("folder_not_empty", path=output))
        else:
            packing.write_into(output, files)
    except OSError as error:
        fail(opened.say("cannot_write", path=output, reason=error.strerror))
    remark(opened.say("exported_folder", path=output))


def _range(opened: Installation, typed: str | None) -> exporting.Range | None:
    if typed is None:
        return None
    asked, rest = take_chapters(typed.strip())
    if asked is None or rest or not 1 <= asked.first <= asked.last:
        fail(opened.say("bad_range", typed=typed), 2)
    return exporting.Range(asked.first, min(asked.last, MAX_CHAPTERS))
