"""What a figure may be traced to: the author's own words, and research.

Nothing that a model wrote is a source, so neither a plan nor memory can vouch for what an earlier draft invented.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from sqlalchemy import or_, select

from core.book.details import AnswerDetails
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import SIGNALS, Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Version
from core.llm.prompts.labels import LABELS
from core.memory import notes
from core.memory.guidance.research_notes import all_research
from core.memory.recall import STORY_KINDS
from core.tasks.tables import Task
from core.text.figures import figures_in
from core.text.strings import paragraphs_of
from core.text.tracing import Source, Traced, trace

_BY_A_PERSON = ("person", "import")
# A reader is better served by the source that a note's line cites than by the note's name.
_CITATION = re.compile(r"[（(](?:来源|出处|source)[:：](.+)[）)][。.]?\s*$", re.IGNORECASE)
_SAID = select(Entry).where(
    Entry.status == Status.ACTIVE,
    Entry.kind.in_((*STORY_KINDS, Kind.OUTLINE, Kind.PREFERENCE)),
    Entry.subkind.in_(("", Subkind.IDEA, Subkind.ANSWER)),
    or_(Entry.origin == Origin.PERSON, Entry.contested),
)


def unverified_in(book: Book, text: str) -> list[Traced]:
    """Return the figures that trace to nothing, marked or not. None, in a form that does not trace them."""
    if not form_of(book).traces_figures:
        return []
    return [one for one in trace(text, sources_of(book)) if one.source is None]


def sources_of(book: Book) -> list[Source]:
    return [*_research(book), *_notes(book), *_said(book), *_instructions(book), *_own_text(book)]


def _source(text: str, name: str = "", *, but_for: Iterable[str] = ()) -> Source:
    """Make a source of a text, less the figures that it only repeats from the model's texts in `but_for`."""
    source = Source(name, text, figures_in(text))
    repeated = [figure for other in but_for for figure in figures_in(other)] if source.figures else []
    return replace(source, figures=tuple(one for one in source.figures if not any(map(one.agrees_with, repeated))))


def _research(book: Book) -> Iterator[Source]:
    """A research note vouches for the figures in its quotation, since the rest is the model's paraphrase."""
    pattern = re.escape(LABELS.say(book.language, "signal", text="TEXT", source="SOURCE"))
    signal = re.compile(pattern.replace("TEXT", "(.*)").replace("SOURCE", "(.*)"))
    lines = paragraphs_of(all_research(book))
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if not line.startswith(("#", ">")):
            text, origin = found.groups() if (found := signal.fullmatch(line)) else (line, SIGNALS)
            quoted = following.startswith(">")
            name = origin.rsplit(" · ", 1)[0] if quoted else origin  # less the tool's name
            yield Source(name, text, figures_in(following if quoted else text))


def _notes(book: Book) -> Iterator[Source]:
    for name, parts in notes.notes_of(book).items():
        title = LABELS.say(
            book.language, "figures.note", title=re.sub(r"\.(md|txt|docx)$", "", PurePosixPath(name).name)
        )
        for line in (line for part in parts for line in paragraphs_of(part.text)):
            cited = _CITATION.search(line)
            yield _source(line, cited[1].strip() if cited else title)


def _said(book: Book) -> Iterator[Source]:
    for entry in book.all(_SAID):
        if entry.subkind == Subkind.ANSWER:  # the question is the model's
            yield _source(AnswerDetails.of(entry).answer)
        elif entry.origin == Origin.PERSON and not entry.quotation:
            yield _source(entry.text)
        elif entry.overruled:
            yield _source(entry.text, but_for=entry.overruled[:1])


def _drafted_before(book: Book, moment: float) -> Iterator[str]:
    """Yield the model's earlier texts. Being lazy, it reads none for a source that has no figures."""
    yield from book.all(select(Version.text).where(Version.origin.not_in(_BY_A_PERSON), Version.created_at < moment))


def _instructions(book: Book) -> Iterator[Source]:
    """An instruction that names a draft's figure, perhaps to have it cut, does not vouch for it."""
    asked = select(Task.arguments, Task.created_at).where(Task.kind.not_in(("talk", "import")))
    for arguments, moment in book.execute(asked).all():
        said = [arguments.get("instruction"), arguments.get("revise"), *arguments.get("steering", ())]
        if text := "\n".join(filter(None, said)):
            yield _source(text, but_for=_drafted_before(book, moment))


def _own_text(book: Book) -> Iterator[Source]:
    """What the author wrote into the text vouches for itself. What they left standing in a draft does not."""
    for version in book.all(select(Version).where(Version.origin.in_(_BY_A_PERSON))):
        own = " ; ".join(one.figure.text for one in trace(version.text, ()) if not one.marked)
        yield _source(own, but_for=_drafted_before(book, version.created_at))
