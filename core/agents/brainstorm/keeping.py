"""Putting a kept choice where it belongs."""

from core.agents.planning.arcs import set_beats
from core.agents.planning.brief import MAX_BRIEF
from core.agents.revision.renaming import reword_chapters
from core.book.changesets import Changes
from core.book.chapters import chapter_numbered, check_editable, version_at_hand
from core.book.details import Details, title_of
from core.book.tables.entries import Entity, Entry, Origin
from core.book.tables.manuscript import Chapter, Version
from core.llm.prompts.labels import LABELS
from core.memory import ledger
from core.memory.entities import add_alias
from core.memory.outline import beats_of
from core.text.errors import UserError


def keep_name(changes: Changes, name: str, kind: str, statement: str) -> Entry:
    """Add somebody or something to the book. Undo frees the name again."""
    add_alias(changes, changes.book.add(Entity(name=name, kind=kind)), name, None, by_person=True)
    return ledger.remember(changes, statement, None)


def keep_in_plan(changes: Changes, number: int, text: str, *, is_a_way: bool) -> Entry:
    """Put a line at the head of a chapter's beats, which stay. A way out takes the place of one kept before."""
    book = changes.book
    beats = beats_of(book, chapter_numbered(book, number))
    if beats and beats.pinned:
        raise UserError("plan_pinned", entry=beats.label)
    lead = LABELS.say(book.language, "kept_way" if is_a_way else "kept_idea")
    line = lead + " ".join(text.split())
    lines = beats.text.split("\n") if beats else []
    whole = "\n".join([line, *(one for one in lines if one != line and not (is_a_way and one.startswith(lead)))])
    if len(whole) > MAX_BRIEF:
        raise UserError("statement_too_long", length=len(whole), limit=MAX_BRIEF)
    return beats if beats and beats.text == whole else set_beats(changes, number, title_of(beats), whole, Origin.PERSON)


def retitle_chapter(changes: Changes, chapter: Chapter, title: str) -> None:
    """Change the title of a chapter's text, whose memory stays as it is, or else of its plan."""
    check_editable(chapter)
    if version := version_at_hand(changes.book, chapter):
        current = changes.book.get(Version, chapter.current_version_id or version.id)
        if current.title != title:
            reword_chapters(changes, {chapter: current}, {chapter: (title, current.text)}, lambda quoted, _: quoted)
    elif beats := beats_of(changes.book, chapter):
        details = Details.of(beats)
        details.title = title
        changes.update(beats, details=details.stored())
    else:
        raise UserError("not_written", chapter=chapter.number or 0)
