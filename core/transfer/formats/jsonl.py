"""A line of JSON for each section: {"number", "title", "text"}, and "unfinished" if so. Its texts are kept exactly.

The first line also has the book's "blurb", "tags" and "form", if any, so that every line is still a section.
"""

import json

from pydantic import BaseModel, Field, ValidationError

from config.forms import NOVEL, form_named
from core.db.base import Json
from core.memory.blurb import Blurb
from core.text.decoding import tidy
from core.text.errors import UserError
from core.text.json_depth import is_too_deep
from core.text.strings import json_line, storable
from core.transfer import limits
from core.transfer.manuscript import Manuscript, Section


class _Row(BaseModel):
    number: int | None = Field(ge=0)
    title: str | None = None
    text: str
    unfinished: bool = False


class _Front(BaseModel):
    blurb: str
    tags: list[str]


class _Form(BaseModel):
    form: str


def blurb_in(text: str) -> Blurb | None:
    try:
        front = _Front.model_validate_json(text.partition("\n")[0])
    except ValidationError:
        return None
    return Blurb.of(front.blurb, front.tags)


def form_in(text: str) -> str:
    try:
        return form_named(_Form.model_validate_json(text.partition("\n")[0]).form).key
    except ValidationError:
        return NOVEL


def read(name: str, text: str) -> list[Section]:
    rows = [(place, line) for place, line in enumerate(text.split("\n", limits.MAX_LINES), 1) if line.strip()]
    if len(rows) > limits.MAX_MEMBERS:
        raise limits.too_many_chapters()
    sections = []
    for place, line in rows:
        try:
            parsed = json.loads(line)
            row = _Row.model_validate(None if is_too_deep(parsed) else parsed)
        except (ValueError, ValidationError, RecursionError):
            raise UserError("file_bad_line", name=name, line=place) from None
        sections.append(
            Section(
                row.number or None,
                " ".join(tidy(storable(row.title or "")).split()),
                storable(row.text),
                unfinished=row.unfinished,
            )
        )
    return sections


def write(manuscript: Manuscript) -> bytes:
    rows: list[Json] = [
        {"number": one.number, "title": one.title, "text": one.text} | ({"unfinished": True} if one.unfinished else {})
        for one in manuscript.sections
    ]
    if rows and manuscript.blurb:
        rows[0] |= {"blurb": manuscript.blurb.text, "tags": manuscript.blurb.tags}
    if rows and manuscript.form != NOVEL:
        rows[0] |= {"form": manuscript.form}
    return "".join(f"{json_line(row)}\n" for row in rows).encode()
