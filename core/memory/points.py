"""Memory for a form that tells no story: points of the form's own kinds, such as claims, figures and terms."""

from typing import Annotated

from pydantic import Field

from config.forms import PointKind
from core.book.details import Details
from core.book.forms import form_of
from core.book.tables.entries import Entry, Kind
from core.llm.output_schema import OutputSchema, lenient
from core.memory.claims import Claim, ThreadMove
from core.memory.recall import STORY_KINDS
from core.memory.recording import Recorded, Recorder
from core.memory.summaries import record_roll_up
from core.text.figures import figures_in
from core.text.similarity import says
from core.text.strings import fold, shorten


class Point(Claim):
    kind: Annotated[str, lenient("")] = ""
    name: Annotated[str, lenient("")] = ""
    # The id of the entry whose value or definition this one differs from.
    contradicts: Annotated[str, lenient("")] = ""


class Points(OutputSchema):
    summary: str = Field(min_length=1)
    points: list[Point] = []
    threads: list[ThreadMove] = []
    arc_summary: str = ""
    book_summary: str = ""


class PointRecorder(Recorder):
    """Records as a story's facts are recorded, except that a fixed point never simply takes an earlier one's place."""

    def record_points(self, read: Points, *, ends_arc: bool) -> Recorded:
        self._summarise(read.summary)
        for point in read.points:
            self._point(point)
        for move in read.threads:
            self._thread(move)
        self._save()
        if ends_arc:
            record_roll_up(self.changes, self.chapter, read.arc_summary, read.book_summary)
        self.changes.update(self.chapter, remembered_version_id=self.version.id)
        return self.result

    def _point(self, point: Point) -> None:
        kinds = form_of(self.book).points
        named = (key for key, kind in kinds.items() if fold(point.kind) in map(fold, (key, *kind.name.values())))
        key = next(named, next(iter(kinds)))
        # The kind is part of the slot, so that a term and a figure may have one name.
        attribute = f"{kinds[key].name[self.book.language]} · {shorten(point.name or point.text, 30)}"
        if draft := self.claimed(Kind.FACT, point, attribute=attribute, details=Details(point=key).stored()):
            self.state(draft, changed=False, contradicts=self._rival(draft, point.contradicts))

    def _rival(self, draft: Entry, label: str) -> Entry | None:
        """Return the entry that the model cites, if it holds and this point may not differ from it."""
        rivals = (entry for entry in self._holding(label) if entry.kind in STORY_KINDS and self._differs(draft, entry))
        return next(rivals, None) or self._cited(label)

    def _clashes(self, draft: Entry, current: Entry, changed: bool) -> bool:
        return self._differs(draft, current) or super()._clashes(draft, current, changed)

    def _differs(self, draft: Entry, earlier: Entry) -> bool:
        return _is_changed(form_of(self.book).points[Details.of(draft).point], draft.text, earlier.text)


def _is_changed(kind: PointKind, text: str, earlier: str) -> bool:
    if kind.fixed == "wording":
        return not (says(text, earlier) or says(earlier, text))
    was = figures_in(earlier)
    new = [one for one in figures_in(text) if not any(map(one.agrees_with, was))]
    gone = [one for one in was if not any(other.agrees_with(one) for other in figures_in(text))]
    return kind.fixed == "figures" and bool(new and gone)
