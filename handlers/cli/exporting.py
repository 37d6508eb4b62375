"""`inkroom export`."""

import sys
from pathlib import Path

from bot.locales import Translator
from bot.parsing import take_chapters
from bot.views.transfer_notes import told
from core.book.chapters import MAX_CHAPTERS
from core.book.long_changes import fully_imported, whole
from core.book.scope import Book
from core.book.tables.workspaces import Workspace
from core.transfer import exporting
from core.transfer.manuscript import listed
from handlers.cli.output import remark, show
from handlers.cli.startup import Installation, fail, installation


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
            manuscript = exporting.manuscript_of(
                fully_imported(whole(Book(tx, workspace.id))), kind, _range(opened, chapters)
            )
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
        for note in told(Translator(opened.settings.language), listed(manuscript.notes)):
            remark(note.text)
        remark(opened.say("exported", count=len(manuscript.numbers), path=output))


def _export_folder(opened: Installation, workspace: Workspace, output: Path) -> None:
    from core.transfer.folder import packing
    from core.transfer.folder.describing import folder_of
    from core.transfer.folder.rows import rows_of
    from core.transfer.folder.writing import files_of

    with opened.database.snapshot() as tx:
        rows = rows_of(fully_imported(whole(Book(tx, workspace.id))))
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
