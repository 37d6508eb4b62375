"""Turn a chapter's claims into entries, never overriding a person's word.

A claim is held as a conflict if it goes against a pin, restores what a person corrected, or contradicts a person's
entry without showing a change. A change that a later chapter shows moves the story on.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import bindparam, select

from core.book.changesets import Changes
from core.book.details import Details, SummaryDetails, ThreadDetails
from core.book.tables.entries import SHEET_LINES, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.book.timeline import entries_in_order, slot_of, value_at
from core.memory import entities, ledger
from core.memory.claims import ArcExtraction, Claim, Event, Extraction, Fact, Named, ThreadMove
from core.memory.forgetting import Forgotten
from core.memory.identities import Identities
from core.memory.recall import STORY_KINDS
from core.memory.retelling import retells
from core.memory.sheets.lines import Sheets
from core.memory.sheets.recording import SheetRecorder
from core.memory.sheets.reports import SheetReport
from core.memory.sheets.vocabulary import is_common_line, is_form_of_address, line_key, reads_as, tells_of_the_past
from core.memory.summaries import record_roll_up
from core.text.quotations import Evidence, Source
from core.text.similarity import former_wording, same_statement, says, sides_with, words_of
from core.text.strings import fold, paragraphs_of, shorten

_CONTESTED = select(Entry.id, Entry.status, Entry.entity_id, Entry.other_entity_id).where(Entry.contested)
_RECORDED = select(Entry).where(
    Entry.chapter_id == bindparam("chapter"), Entry.status.in_((Status.ACTIVE, Status.HELD))
)
_NO_EVIDENCE = Evidence("", 0)


@dataclass
class Recorded:
    added: list[Entry] = field(default_factory=list)
    conflicts: list[Entry] = field(default_factory=list)
    # Claims whose quotation is not in the chapter.
    unverified: list[Entry] = field(default_factory=list)
    # Pairs of known entities that the chapter says are one. Merging them is for a person to decide.
    namesakes: list[tuple[str, str]] = field(default_factory=list)


def record(
    changes: Changes, chapter: Chapter, version: Version, extraction: Extraction, reviewed: SheetReport | None = None
) -> Recorded:
    return Recorder(changes, chapter, version, reviewed).record(extraction)


class Recorder:
    def __init__(
        self, changes: Changes, chapter: Chapter, version: Version, reviewed: SheetReport | None = None
    ) -> None:
        self.changes, self.book = changes, changes.book
        self.chapter, self.version = chapter, version
        self.source = Source(version.text)
        self.folded_text = " ".join(fold(version.text).split())
        self.paragraphs = paragraphs_of(version.text)
        self.result = Recorded()
        self._unsaved: list[Entry] = []
        self.unverified: list[Entry] = []
        self.names: list[str] = []
        # The names that the model gave for each fact's two sides.
        self._subjects: dict[Entry, tuple[str, str]] = {}
        self._found: dict[str, Entity] = {}
        contested = self.book.execute(_CONTESTED).all()
        self.forgotten = entries_in_order(self.book, (row[0] for row in contested if row[1] == Status.FORGOTTEN))
        self._echoes = Forgotten(self.book, chapter, self.forgotten)
        self._contested: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)  # by their two sides
        for entry_id, _, entity_id, other_id in contested:
            self._contested[entity_id, other_id].append(entry_id)
        self._corrected = cache(self._load_corrected)
        self.sheets = Sheets(self.book, chapter.opens)
        self.identities = Identities(self.book, chapter.closes)
        self._attributes = cache(self.sheets.attributes_of)
        self.sheet_recorder = SheetRecorder(self, reviewed)
        self.already = self.book.all(_RECORDED, chapter=chapter.id)
        self._read_before = [entry for entry in self.already if entry.origin == Origin.EXTRACTION]

    def record(self, extraction: Extraction) -> Recorded:
        for named in extraction.entities:
            self._introduce(named)
        subjects = [
            name for fact in extraction.facts for name in (fact.subject, fact.other) if entities.is_a_name(name)
        ]
        self.names = [*entities.names_in(self.book, self.version.text), *subjects]
        self._summarise(extraction.summary)
        today = self.sheet_recorder.clock(extraction.time)
        for event in extraction.events:
            self._event(event)
        self.sheet_recorder.record(self.sheet_recorder.moves(extraction.sheets, today), today)
        self._facts(extraction.facts)
        for move in extraction.threads:
            self._thread(move)
        self._save()
        if isinstance(extraction, ArcExtraction):
            record_roll_up(self.changes, self.chapter, extraction.arc_summary, extraction.book_summary)
        self.changes.update(self.chapter, remembered_version_id=self.version.id)
        return self.result

    def _save(self) -> None:
        self._add_unverified()
        # Only now, or each query would write it first. So until here, only `add` may number an entry.
        self.book.workspace.last_entry_number += len(self._unsaved)
        ledger.add_numbered(self.changes, self._unsaved)

    def _in_text(self, name: str) -> bool:
        return entities.is_a_name(name) and bool(entities.occurrences(entities.folded_name(name), self.folded_text))

    def _known(self, name: str) -> Entity | None:
        entity = self._found.get(name) or entities.find_entity(self.book, name)
        if entity:
            self._found[name] = entity
        return entity

    def _introduce(self, named: Named) -> None:
        aliases = [name for name in named.aliases if not is_form_of_address(name)]
        names = [name for name in (named.name, *aliases) if self._in_text(name)]
        known = (self._known(name) for name in (named.name, *names))
        entity = next(filter(None, known), None)
        if entity is None and names:
            entity = entities.ensure_entity(self.book, names[0], named.kind)
        for name in names if entity else ():
            assert entity is not None
            alias = entities.find_alias(self.book, name)
            if alias is None and len(name) > 1 and not is_form_of_address(name):
                entities.add_alias(self.changes, entity, name, self.chapter)
            elif alias and alias.entity_id != entity.id and not alias.by_person:
                self.result.namesakes.append((name, entity.name))
            elif alias and alias.chapter_id and not alias.by_person:
                revealed = self.book.get(Chapter, alias.chapter_id)
                if self.chapter.position < revealed.position:
                    self.changes.update(alias, chapter_id=self.chapter.id)

    def _entity(self, name: str) -> Entity | None:
        known = self._known(name)
        return known or (entities.ensure_entity(self.book, name, "thing") if self._in_text(name) else None)

    def named(self, name: str, kind: str) -> Entity | None:
        known = self._known(name)
        is_new = kind and not known and self._in_text(name)
        return entities.ensure_entity(self.book, name, kind) if is_new else known

    def claimed(self, kind: Kind, claim: Claim, **fields: Any) -> Entry | None:
        """Return the claim as a draft entry if its quotation is found. Otherwise set it aside as unverified."""
        if not claim.text:
            return None
        evidence = self.source.locate(claim.quote, self.names)
        draft = self.draft(kind, claim, evidence or _NO_EVIDENCE, **fields)
        if evidence is None:
            self.unverified.append(draft)
        return draft if evidence else None

    def draft(self, kind: Kind, claim: Claim, evidence: Evidence, **fields: Any) -> Entry:
        """Build an unsaved entry from a claim."""
        defaults = {"attribute": "", "subkind": "", "weight": 2, "details": {}, "status": Status.ACTIVE}
        draft = Entry(
            kind=kind,
            text=shorten(claim.text, ledger.MAX_STATEMENT),
            quotation=evidence.quotation,
            paragraph=evidence.paragraph,
            **(defaults | fields),
        )
        draft.slot = slot_of(draft)
        return draft

    def add(self, draft: Entry, *, changed: bool = False, **guards: Any) -> None:
        if draft.status == Status.ACTIVE and (echoed := self._echoes.echoed_by(draft, changed=changed)):
            if any(self._echoes.are_alike(draft, held) for held in self._held_against(echoed)):
                return
            draft.status, draft.clashes_with_id, guards = Status.HELD, echoed.id, {}
        self._keep_identities_apart(draft)
        copied = ("status", "subkind", "weight", "details", "entity_id", "other_entity_id", "attribute")
        fields = {name: getattr(draft, name) for name in (*copied, "quotation", "paragraph", "clashes_with_id")}
        place = {"chapter_id": self.chapter.id, "version_id": self.version.id, **guards}
        place["number"] = self.book.workspace.last_entry_number + len(self._unsaved) + 1
        entry = ledger.numbered_entry(self.changes, Kind(draft.kind), draft.text, Origin.EXTRACTION, **place, **fields)
        self.already.append(entry)
        self._unsaved.append(entry)
        listed = {Status.HELD: self.result.conflicts, Status.UNVERIFIED: self.result.unverified}
        listed.get(Status(entry.status), self.result.added).append(entry)

    def _keep_identities_apart(self, draft: Entry) -> None:
        """Note the name that a claim was told under, if only a later chapter reveals whose it is."""
        if not self.identities.merged:
            return
        is_line, paragraph = draft.subkind in SHEET_LINES, self.paragraphs[draft.paragraph or 0]
        # Code words a sheet's line, with main names.
        self.identities.mark(
            draft, [*self._subjects.get(draft, ()), "" if is_line else draft.text, draft.quotation, paragraph]
        )
        if draft.subkind == Subkind.HOLDING and (holder := Details.of(draft).known_as.get("other_entity_id")):
            draft.text = draft.text.replace(self.book.get(Entity, draft.other_entity_id or 0).name, holder)

    def _add_unverified(self) -> None:
        """Store the claims that lack evidence, unless memory has them anyway, so that a person can keep them."""
        for draft in self.unverified:
            current = value_at(self.book, draft.slot, self.chapter.closes) if draft.attribute else None
            if not (self.is_known(draft) or (current and same_statement(current.text, draft.text))):
                draft.status, draft.paragraph = Status.UNVERIFIED, None
                self.add(draft)

    def is_known(self, draft: Entry, *, changed: bool = False) -> bool:
        """Return whether the claim is recorded already, or a person has removed it."""

        def same_passage(entry: Entry) -> bool:
            about = (entry.kind, entry.entity_id) == (draft.kind, draft.entity_id)
            return about and entry.shares_passage_with(draft) and entry.chapter_id == self.chapter.id

        def same_aspect(entry: Entry) -> bool:
            return slot_of(entry) == draft.slot or not (entry.attribute or draft.attribute)

        def same_words(entry: Entry) -> bool:
            if draft.subkind in SHEET_LINES and entry.subkind in SHEET_LINES:  # a bare value suits many lines
                return slot_of(entry) == draft.slot and same_statement(entry.text, draft.text)
            if entry.kind == draft.kind == Kind.THREAD and entry.status != Status.FORGOTTEN:
                return slot_of(entry) == draft.slot and same_statement(entry.text, draft.text)
            one_subject = entry.entity_id == draft.entity_id or None in (entry.entity_id, draft.entity_id)
            return one_subject and same_statement(entry.text, draft.text)

        # An event and the state that it leaves may be worded alike, and only the state ends an older one.
        for entry in self.already:
            if (entry.kind == draft.kind and same_words(entry)) or (same_passage(entry) and same_aspect(entry)):
                return True
        if any(retells(draft, entry, self.names) for entry in self._read_before):
            return True
        for entry in self.forgotten:
            if changed and self._echoes.moves_on(draft, entry):
                continue
            related = entry.slot == draft.slot or (entry.kind, entry.entity_id) == (draft.kind, draft.entity_id)
            related &= entry.slot == draft.slot or entry.subkind not in SHEET_LINES
            if same_words(entry) or (related and says(draft.text, entry.text)):
                return True
            if same_passage(entry) and same_aspect(entry):
                return True
        return False

    def _summarise(self, summary: str) -> None:
        ours = [entry for entry in self.forgotten if entry.version_id == self.version.id] + self.already
        mark = SummaryDetails(sheets=True).stored()
        if kept := next((entry for entry in ours if entry.subkind == Subkind.CHAPTER), None):
            self.changes.update(kept, details=kept.details | mark)
        else:
            self.add(self.draft(Kind.SUMMARY, Claim(text=summary), _NO_EVIDENCE, subkind=Subkind.CHAPTER, details=mark))

    def _event(self, event: Event) -> None:
        subject, weight = self._known(event.subject), 3 if event.turning_point else 1
        draft = self.claimed(Kind.PLOT, event, entity_id=subject and subject.id, weight=weight)
        if draft and not self.is_known(draft):
            self.add(draft)

    def _facts(self, facts: list[Fact]) -> None:
        proven = [(fact, draft) for fact in facts if (draft := self._fact(fact))]
        self._subjects = {draft: (fact.subject, fact.other) for fact, draft in proven}
        # Of two values for one attribute, the one that the chapter ends on counts.
        latest: dict[object, tuple[Fact, Entry]] = {}
        for index, (fact, draft) in enumerate(sorted(proven, key=lambda pair: pair[1].paragraph or 0)):
            if self._would_replace_the_present(draft):
                draft.kind, draft.attribute, draft.other_entity_id = Kind.PLOT, "", None
                draft.slot = slot_of(draft)
            elif draft.attribute and (draft.entity_id, line_key(draft.attribute)) in self.sheet_recorder.moved:
                continue
            latest[draft.slot if draft.attribute else index] = (fact, draft)
        for fact, draft in latest.values():
            self.state(draft, changed=fact.changed, contradicts=self._cited(fact.contradicts))

    def _would_replace_the_present(self, draft: Entry) -> bool:
        """Whether a fact is a memory, a dream, hearsay or an intention, filed where the present state belongs."""

        def is_unreal(text: str) -> bool:
            return reads_as("hearsay", text) or tells_of_the_past(text, text)

        paragraph = self.paragraphs[draft.paragraph or 0]
        recalled = line_key(draft.attribute) in ("rank", "place") and tells_of_the_past(paragraph, draft.quotation)
        if not (draft.attribute and (recalled or is_unreal(draft.text))) or reads_as("wants", draft.attribute):
            return False
        current = value_at(self.book, draft.slot, self.chapter.closes)
        return not is_unreal(current.text) if current else line_key(draft.attribute) in ("rank", "place")

    def _fact(self, fact: Fact) -> Entry | None:
        subject, other = self._entity(fact.subject), self._entity(fact.other)
        # Without its subject, an attribute such as "age" would be everybody's.
        attribute = fact.attribute if subject or not fact.subject else f"{fact.subject} {fact.attribute}"
        if subject and not other and is_common_line(attribute):
            names = [
                one.attribute for one in self._attributes(subject.id) if line_key(one.attribute) == line_key(attribute)
            ]
            attribute = attribute if attribute in names or not names else names[0]
        return self.claimed(
            ledger.kind_for(subject),
            fact,
            entity_id=subject and subject.id,
            other_entity_id=other.id if other and other is not subject else None,
            attribute=shorten(attribute, 40) if fact.attribute else "",
        )

    def _holding(self, label: str) -> Iterator[Entry]:
        """Yield the entries that the model cites and that hold as this chapter closes."""
        for number in ledger.numbers_cited(label):
            entry = ledger.find_entry(self.book, number)
            if entry and entry.status == Status.ACTIVE and entry.starts <= self.chapter.closes < entry.ends:
                yield entry

    def _cited(self, label: str) -> Entry | None:
        return next((entry for entry in self._holding(label) if entry.pinned or entry.vouched), None)

    def state(self, draft: Entry, *, changed: bool, contradicts: Entry | None = None, may_repeat: bool = False) -> None:
        if self.is_known(draft, changed=changed):
            return
        current = contradicts or self._correction_of(draft) or value_at(self.book, draft.slot, self.chapter.closes)
        if current and not (contradicts or may_repeat) and self._repeats(draft, current, changed):
            return
        if current and self._clashes(draft, current, changed):
            if self._waits_already(draft, current):
                return
            draft.status, draft.clashes_with_id = Status.HELD, current.id
        elif contradicts:
            for name, value in ledger.same_slot_as(contradicts).items():
                setattr(draft, name, value)
        self.add(draft, changed=changed)

    def _correction_of(self, draft: Entry) -> Entry | None:
        """Find a correction that the slot would miss: under another attribute, or withdrawn by a rewrite."""
        for entry in self._corrected(draft.entity_id, draft.other_entity_id):
            restores = any(
                sides_with(draft.text, wording, entry.text) and (entry.slot == draft.slot or self._says(draft, wording))
                for wording in entry.overruled
            )
            if restores and entry.status == Status.ACTIVE and entry.starts <= self.chapter.closes < entry.ends:
                return entry
            rewritten = entry.status == Status.WITHDRAWN and entry.chapter_id == self.chapter.id
            if rewritten and (restores or same_statement(draft.text, entry.text)):
                evidence = {"version_id": self.version.id, "quotation": draft.quotation, "paragraph": draft.paragraph}
                self.changes.update(entry, status=Status.ACTIVE, **evidence)
                return entry
        return None

    def _load_corrected(self, entity_id: int | None, other_id: int | None) -> list[Entry]:
        entries = entries_in_order(self.book, self._contested[entity_id, other_id])
        return [entry for entry in entries if entry.overruled and entry.kind in STORY_KINDS]

    def _says(self, draft: Entry, wording: str) -> bool:
        subject = self.book.get(Entity, draft.entity_id).name if draft.entity_id else ""
        return former_wording(wording, "", subject).is_in(words_of(draft.text))

    @staticmethod
    def _repeats(draft: Entry, current: Entry, changed: bool) -> bool:
        if same_statement(current.text, draft.text):
            return True
        if changed:
            return False
        guarded = current.pinned or current.vouched
        corrected_to = any(sides_with(draft.text, current.text, wording) for wording in current.overruled)
        return says(current.text, draft.text) or corrected_to or (guarded and says(draft.text, current.text))

    def _clashes(self, draft: Entry, current: Entry, changed: bool) -> bool:
        if current.pinned:
            return True
        if not current.vouched:
            return False
        restores = any(sides_with(draft.text, wording, current.text) for wording in current.overruled)
        # The story may move on from a person's word, but only in a later chapter and by showing the change.
        return restores or not changed or current.chapter_id == self.chapter.id

    def _waits_already(self, draft: Entry, current: Entry) -> bool:
        return any(same_statement(entry.text, draft.text) for entry in self._held_against(current))

    def _held_against(self, current: Entry) -> list[Entry]:
        held = self.book.all(select(Entry).where(Entry.clashes_with_id == current.id, Entry.status == Status.HELD))
        return held + [entry for entry in self._unsaved if entry.clashes_with_id == current.id]

    def _thread(self, move: ThreadMove) -> None:
        if not entities.is_a_name(move.name):
            return
        subkind = Subkind.PAID if move.action == "paid" else Subkind.OPEN
        draft = self.claimed(Kind.THREAD, move, attribute=move.name, subkind=subkind, weight=move.weight)
        if draft is None:
            return
        current = value_at(self.book, draft.slot, self.chapter.closes)
        if current:
            draft.weight = max(draft.weight, current.weight) if current.subkind == Subkind.OPEN else draft.weight
            if due := ThreadDetails.of(current).due:
                draft.details = ThreadDetails(due=due).stored()
        removed = current.subkind == Subkind.DROPPED if current else any(e.slot == draft.slot for e in self.forgotten)
        if removed or self.is_known(draft):
            return
        if current and current.pinned and current.subkind != subkind:
            draft.status, draft.clashes_with_id = Status.HELD, current.id
        self.add(draft, **(ledger.guards_of(current) if current and draft.status == Status.ACTIVE else {}))
