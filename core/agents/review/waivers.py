"""A finding that a person has called deliberate is not raised again. The reviewer is told, and code makes sure."""

from collections.abc import Iterable

from core.agents.findings import NOT_STORY, UNTRACED, Finding
from core.agents.review.checks import PROSE
from core.book.changesets import Changes
from core.book.details import WaiverDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.guidance.files import guidance_of
from core.memory.ledger import add_entry, checked
from core.text.similarity import content_of
from core.text.strings import letters_of, shorten

# Waiving one use of a banned phrase, a secret's word or a remark outside the story must not allow them all.
ONE_PASSAGE_ONLY = ("rule", "secret", NOT_STORY, UNTRACED)
_ALIKE = 0.5


def waive(changes: Changes, finding: Finding, reason: str) -> Entry:
    language = changes.book.language
    said = {"problem": finding.problem, "quotation": shorten(finding.cited, 80)}
    text = LABELS.say(language, "waiver", **said, reason=checked(reason) or LABELS.say(language, "deliberate"))
    if finding.kind in ONE_PASSAGE_ONLY:
        text = LABELS.say(language, "waived_once", text=text)
    details = WaiverDetails(kind=finding.kind, memory=finding.memory, problem=finding.problem, quotation=finding.cited)
    return add_entry(changes, Kind.PREFERENCE, text, Origin.PERSON, subkind=Subkind.WAIVER, details=details.stored())


def unwaived(book: Book, findings: Iterable[Finding]) -> list[Finding]:
    waivers = [WaiverDetails.of(entry) for entry in guidance_of(book, Subkind.WAIVER)]
    return [finding for finding in findings if not any(_covers(waiver, finding) for waiver in waivers)]


def _covers(waiver: WaiverDetails, finding: Finding) -> bool:
    if finding.kind.startswith(PROSE) or waiver.kind.startswith(PROSE):
        return finding.kind == waiver.kind
    same_passage = letters_of(finding.cited) == letters_of(waiver.quotation)
    if finding.memory != waiver.memory or finding.kind in ONE_PASSAGE_ONLY:
        return same_passage and finding.memory == waiver.memory
    ours, theirs = set(content_of(finding.problem)), set(content_of(waiver.problem))
    # With no entry in common, only the wording says that it is the same complaint.
    enough = _ALIKE * min(len(ours), len(theirs)) if finding.memory else 0.7 * max(len(ours), len(theirs))
    return same_passage or len(ours & theirs) >= enough
