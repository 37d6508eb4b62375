"""Exporting the book, or the whole workspace."""

import re

from bot.actions import Call, Confirmation, Plan, mutation
from bot.commands.command import Request
from bot.commands.task_start import submitting
from bot.context import ReadContext, Usage
from bot.parsing import Chapters, plain, take_chapters
from core.book.chapters import MAX_CHAPTERS, any_written
from core.text.errors import UserError
from core.transfer.exporting import FOLDER
from core.transfer.folder.restoring import is_blank
from core.transfer.tasks import (
    EXPORT,
    ExportArguments,
)

_FORMAT_NAMES = {
    "jsonl": "jsonl?",
    "epub": "epub|电子书",
    "docx": "docx?|word|wps",
    "md": "markdown|md",
    "txt": "te?xt|纯?文本|番茄|起点|晋江|七猫|纵横|飞卢|书旗|发布",
}


_FORMAT = re.compile("|".join(f"(?P<{kind}>{names})" for kind, names in _FORMAT_NAMES.items()))


_EVERYTHING = re.compile(
    r"(?:(?:全部|所有|整个|完整|全书)的?)?(?:资料包?|数据|工作区|备份|文件夹)"
    r"|\b(?:(?:the )?whole )?(?:workspace|folder|everything|backup|zip)\b"
)


_FILLER = re.compile(r"格式|全书|全文|全部|整本书?|文档|文件|小说|[为成的版]|\b(?:as|in|all|format|book)\b|[,、。.:]")


def parse_export(request: Request) -> Call:
    words = plain(request.text)
    if _EVERYTHING.search(words):
        if _FILLER.sub("", _EVERYTHING.sub("", words)).strip():
            raise Usage
        return export_folder()
    # "番茄 docx" names a site and a format, and the format decides.
    formats = {str(found.lastgroup) for found in _FORMAT.finditer(words)} - {"txt"} or {"txt"}
    asked, rest = take_chapters(_FILLER.sub(" ", _FORMAT.sub(" ", words)).strip())
    if rest or len(formats) > 1:
        raise Usage
    return export(formats.pop(), asked)


@mutation("export.manuscript", confirmation=Confirmation.NONE, proposable=False, when_archived=True, reply="public")
def export(ctx: ReadContext, file_format: str = "txt", asked: Chapters | None = None) -> Plan:
    """Export the book, or some chapters, as txt, md, docx, epub or jsonl."""
    if file_format not in _FORMAT_NAMES or (asked and (asked.version or not 1 <= asked.first <= asked.last)):
        raise Usage
    span = (asked.first, min(asked.last, MAX_CHAPTERS)) if asked else None
    if not any_written(ctx.book, span):
        raise UserError("nothing_to_export")
    return submitting(EXPORT, ExportArguments(format=file_format, range=span))


@mutation("export.folder", confirmation=Confirmation.NONE, proposable=False, when_archived=True)
def export_folder(ctx: ReadContext) -> Plan:
    """Export the whole workspace, with its memory and plan, as a zip."""
    if is_blank(ctx.book):
        raise UserError("nothing_to_export")
    return submitting(EXPORT, ExportArguments(format=FOLDER, range=None))
