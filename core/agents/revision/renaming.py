"""Changing a name or a phrase throughout the text, the aliases, memory and the outline, with no model."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import select

from core.book.changesets import ROWS_IN_A_TEXT, Changes, Versioned, batched
from core.book.chapters import add_candidates
from core.book.details import Details
from core.book.occurrences import Span, texts_holding, within
from core.book.scope import Book
from core.book.tables.entries import Alias, Entity, Entry, Kind, Status
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json
from core.memory import entities
from core.text.errors import UserError
from core.text.name_mentions import Usage, doubt_about, usage_in
from core.text.strings import HAN, has_chinese

EVERY_DOUBT = "all"
_WORDED = ("text", "attribute", "hint", "giveaways", "known_to", "overruled")
_OF_THE_STORY = (Kind.CHARACTER, Kind.WORLD, Kind.FACT, Kind.PLOT, Kind.THREAD, Kind.SUMMARY, Kind.OUTLINE)
_LATIN_LETTER = rf"[^\W_{HAN}]"


class Verdict(Enum):
    CHANGES = auto()
    # It is part of a longer word that is known, or was said, to be something else.
    STAYS = auto()
    # It may be something else, so it stays until a person says otherwise.
    HELD = auto()


class Mention(NamedTuple):
    start: int
    end: int
    verdict: Verdict
    # What it becomes if it changes, or else the longer word that it stands in.
    word: str


class Substitution:
    """Changes `old` to `new` in texts."""

    old: str
    new: str
    span: Span = None

    def stored(self) -> Json:
        """Return what a long change keeps, to make this again for each batch."""
        raise NotImplementedError

    def mentions(self, text: str) -> Iterator[Mention]:
        raise NotImplementedError

    def changes_in(self, text: str) -> list[Mention]:
        return [one for one in self.mentions(text) if one.verdict is Verdict.CHANGES]

    def renamed(self, text: str, start: int = 0, end: int | None = None) -> str:
        """Return the changed text, or a part of it, which grows where a mention lies across one of its ends."""
        end, pieces, at = len(text) if end is None else end, [], start
        for one in self.changes_in(text):
            if one.end > start and one.start < end:
                pieces += [text[at : one.start], one.word]
                at = one.end
        return "".join(pieces) + text[at:end]

    def in_entry(self, entry: Entry) -> Json:
        values = {name: self._in_value(getattr(entry, name)) for name in _WORDED}
        if (details := Details.of(entry)).title:
            details.title = self.renamed(details.title)
            values["details"] = details.stored()
        return {name: value for name, value in values.items() if value != getattr(entry, name)}

    def _in_value(self, value: Any) -> Any:
        return self.renamed(value) if isinstance(value, str) else list(map(self.renamed, value))

    def in_quotation(self, quotation: str, text: str) -> str:
        """Return a quotation as it stands in the changed text."""
        start = text.find(quotation) if quotation else -1
        return self.renamed(quotation) if start < 0 else self.renamed(text, start, start + len(quotation))


class Replacer(Substitution):
    """Replaces a phrase as it is typed. In Latin letters, a longer word or another case stays."""

    def __init__(self, book: Book, old: str, new: str, span: Span) -> None:
        self.old, self.new, self.span = old, new, span
        opens, closes = (bool(re.match(_LATIN_LETTER, edge)) for edge in (old[0], old[-1]))
        before, after = f"(?<!{_LATIN_LETTER}){_LATIN_LETTER}*?" * opens, f"{_LATIN_LETTER}*" * closes
        self._pattern = re.compile(f"{before}(?ai:{re.escape(old)}){after}")
        # A term that memory kept would come back in the next chapter. A deletion or one character would garble it.
        is_a_term = len(old) > 1 and any(map(str.isalpha, old)) and any(map(str.isalpha, new))
        self._rewords_memory = is_a_term and not span and not entities.find_alias(book, old)

    def stored(self) -> Json:
        return {"replacer": [self.old, self.new, self.span]}

    def mentions(self, text: str) -> Iterator[Mention]:
        for match in self._pattern.finditer(text):
            if match[0] == self.old:
                yield Mention(*match.span(), Verdict.CHANGES, self.new)
            else:
                yield Mention(*match.span(), Verdict.STAYS, match[0])

    def in_entry(self, entry: Entry) -> Json:
        """A rule such as "never write X" must go on saying X."""
        return super().in_entry(entry) if self._rewords_memory and entry.kind in _OF_THE_STORY else {}


class Renamer(Substitution):
    """Replaces one name in texts, where it is surely that name.

    `spared` are longer words that stay. `included` are those that change after all, or `EVERY_DOUBT`.
    """

    def __init__(
        self,
        book: Book,
        old: str,
        new: str,
        spared: Collection[str],
        included: Collection[str],
        usage: Sequence[Any] = (),
    ) -> None:
        self.old, self.new, self.spared, self.included, self.usage = old, new, spared, included, Usage(*usage)
        self.entity = entities.find_entity(book, old)
        named = [word for word in included if word != EVERY_DOUBT]
        self._check(book, [*spared, *named])
        known = book.all(select(Alias).where(Alias.live, Alias.name.contains(old, autoescape=True)))
        # Whether the name changes inside each longer word. Where 阿沈 becomes 阿沈哥, that must not grow again.
        changes = {one.name: bool(self.entity and one.entity_id == self.entity.id) for one in known}
        changes |= dict.fromkeys([new, *spared], False) | dict.fromkeys(named, True)
        self._ruled = [
            (word, re.compile(f"{_whole(word)}|{_whole(word.upper())}"), place.start(), changes[word])
            for word in sorted(changes, key=len, reverse=True)
            for place in re.finditer(re.escape(old), word, re.IGNORECASE)
            if len(word) > len(old)
        ]
        self._pattern = re.compile("|".join(map(_whole, {old, old.upper()})))

    def _check(self, book: Book, exceptions: list[str]) -> None:
        for name in (self.old, self.new):
            if len(name) < 2 or "\n" in name or not entities.is_a_name(name):
                raise UserError("not_a_name", name=name)
        if self.old == self.new:
            raise UserError("same_name", name=self.old)
        # A name that is nobody's may become somebody's, as when one is left over from a renaming that was undone.
        if self.entity and (holder := entities.find_entity(book, self.new)) and holder is not self.entity:
            raise UserError("name_in_use", name=self.new, other=holder.name)
        if stray := next(
            (word for word in exceptions if self.old.lower() not in word.lower() or word == self.old), None
        ):
            raise UserError("not_a_longer_name", word=stray, name=self.old)

    def mentions(self, text: str) -> Iterator[Mention]:
        return (Mention(*match.span(), *self._verdict_on(match)) for match in self._pattern.finditer(text))

    def _verdict_on(self, match: re.Match[str]) -> tuple[Verdict, str]:
        text, (start, end) = match.string, match.span()
        doubt = None if EVERY_DOUBT in self.included else doubt_about(text, start, end, self.usage)
        for word, pattern, offset, changes in self._ruled:
            if offset <= start and (longer := pattern.match(text, start - offset)):
                if not changes:
                    return Verdict.STAYS, word
                if not doubt or (longer.start() <= doubt[0] and doubt[1] <= longer.end()):
                    doubt = None
                    break
        if doubt:
            return Verdict.HELD, text[slice(*doubt)]
        return Verdict.CHANGES, self.new if match[0] == self.old else self.new.upper()

    def likeliest_others_first(self, held: Counter[str]) -> list[str]:
        """Return held words by their count, with longer names and words before the name's own use as a word."""

        def is_longer(word: str) -> bool:
            match = self._pattern.search(word)
            return bool(match and doubt_about(word, *match.span(), Usage(endings=self.usage.endings)))

        return sorted(held, key=lambda word: (not is_longer(word), -held[word]))

    def stored(self) -> Json:
        return {"renamer": [self.old, self.new, list(self.spared), list(self.included), list(self.usage)]}


def _whole(word: str) -> str:
    """Return a pattern for the whole word, so that Ann is not found in Anna."""
    edges = [re.match(_LATIN_LETTER, edge) for edge in (word[0], word[-1])]
    return f"(?<!{_LATIN_LETTER})" * bool(edges[0]) + re.escape(word) + f"(?!{_LATIN_LETTER})" * bool(edges[1])


@dataclass
class Survey:
    """What a renaming would touch."""

    # The mentions in each chapter, by its id.
    chapters: dict[int, int] = field(default_factory=dict)
    published: dict[int, int] = field(default_factory=dict)
    # The versions that were read, and whether one would be left with no text.
    versions: list[int] = field(default_factory=list)
    emptied: bool = False
    entries: list[int] = field(default_factory=list)
    # How many of those entries are in force, by kind.
    standing: Counter[str] = field(default_factory=Counter)
    aliases: list[int] = field(default_factory=list)
    # The same person's other names, which stay.
    other_names: list[str] = field(default_factory=list)
    spared: Counter[str] = field(default_factory=Counter)
    # The longer words that wait for a person, and the first place of each: a chapter's id, if any, and its context.
    held: Counter[str] = field(default_factory=Counter)
    held_at: dict[str, tuple[int | None, str]] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    # A mention in its context, for each character or word that follows the name, and how often that does.
    samples: dict[str, str] = field(default_factory=dict)
    followers: Counter[str] = field(default_factory=Counter)

    def commonest_samples(self, count: int) -> list[str]:
        return [self.samples[follower].strip() for follower, _ in self.followers.most_common(count)]

    def hold(self, mentions: Iterable[Mention], text: str, chapter_id: int | None) -> None:
        for one in mentions:
            if one.verdict is Verdict.HELD:
                self.held[one.word] += 1
                if one.word not in self.held_at:
                    self.held_at[one.word] = chapter_id, _in_context(text, one)

    @property
    def size(self) -> int:
        return sum(self.chapters.values()) + len(self.entries) + len(self.aliases)


def _in_context(text: str, mention: Mention) -> str:
    name = text[mention.start : mention.end]
    reach = 10 if has_chinese(name) else 30
    before, after = text[max(0, mention.start - reach) : mention.start], text[mention.end : mention.end + reach]
    return before.split("\n")[-1] + name + after.split("\n")[0]


def chapters_naming(book: Book, renamer: Renamer) -> list[Chapter]:
    texts = texts_holding(book, renamer.old, Chapter.current_version_id.is_not(None))
    return [chapter for chapter, version in texts if renamer.changes_in(f"{version.title}\n{version.text}")]


def survey(book: Book, renamer: Substitution) -> Survey:
    """Find what would change. A `Renamer` first learns how the book uses the name, and keeps that."""
    found, texts = Survey(), texts_holding(book, renamer.old, *within(renamer.span))
    if isinstance(renamer, Renamer):
        renamer.usage = found.usage = usage_in((version.text for _, version in texts), renamer.old)
    is_chinese = has_chinese(renamer.old)
    for chapter, version in texts:
        text = f"{version.title}\n{version.text}"
        mentions = list(renamer.mentions(text))
        changed = [one for one in mentions if one.verdict is Verdict.CHANGES]
        found.spared.update(one.word for one in mentions if one.verdict is Verdict.STAYS and one.word != renamer.new)
        found.versions.append(version.id)
        found.emptied |= bool(changed) and not renamer.new.strip() and not renamer.renamed(version.text).strip()
        if chapter.published:
            if left := sum(one.verdict is not Verdict.STAYS for one in mentions):
                found.published[chapter.id] = left
            continue
        if changed:
            found.chapters[chapter.id] = len(changed)
        found.hold(mentions, text, chapter.id)
        for one in changed:
            after = text[one.end : one.end + 30]
            follower = after[:1] if is_chinese else "".join(after.split()[:1])
            found.followers[follower] += 1
            if follower not in found.samples:
                found.samples[follower] = _in_context(text, one)
    entries = book.all(select(Entry).where(Entry.status != Status.UNDONE).order_by(Entry.id))
    for entry in filter(renamer.in_entry, entries):
        found.entries.append(entry.id)
        found.standing[entry.kind] += entry.status in (Status.ACTIVE, Status.HELD)
    if not isinstance(renamer, Renamer):
        return found
    for entry in entries:
        if entry.status == Status.ACTIVE:
            worded = "\n".join([entry.text, entry.attribute, entry.hint, *entry.giveaways, *entry.known_to])
            found.hold(renamer.mentions(worded), worded, None)
    for alias in book.all(select(Alias).where(Alias.live).order_by(Alias.id)):
        if renamer.renamed(alias.name) != alias.name:
            found.aliases.append(alias.id)
        elif renamer.entity and alias.entity_id == renamer.entity.id and alias.name != renamer.new:
            found.other_names.append(alias.name)
    return found


def rename(changes: Changes, renamer: Substitution, found: Survey) -> None:
    """Queue a renaming. Memory changes by the same substitution as the text, so nothing needs reading again."""
    book = changes.book
    for alias in book.get_many(Alias, found.aliases):
        twin = entities.find_alias(book, name := renamer.renamed(alias.name))
        if twin and twin.entity_id != alias.entity_id:
            raise UserError("name_in_use", name=name, other=book.get(Entity, twin.entity_id).name)
    changes.state |= renamer.stored() | {"keeps_old_name": bool(found.published)}
    changes.queue(_rename_entries, found.entries)
    changes.queue(_rename_chapters, found.chapters)
    # Last and together, since each batch makes its `Renamer` from the aliases as they were.
    changes.queue(_rename_aliases, found.aliases)


def _renamer_of(changes: Changes) -> Substitution:
    book, state = changes.book, changes.state
    return Renamer(book, *state["renamer"]) if "renamer" in state else Replacer(book, *state["replacer"])


@batched("rename.entries")
def _rename_entries(changes: Changes, ids: list[int]) -> None:
    renamer = _renamer_of(changes)
    changes.update_many({entry: renamer.in_entry(entry) for entry in changes.book.get_many(Entry, ids)})


@batched("rename.chapters", ROWS_IN_A_TEXT)
def _rename_chapters(changes: Changes, ids: list[int]) -> None:
    book, renamer = changes.book, _renamer_of(changes)
    olds = dict(texts_holding(book, renamer.old, Chapter.id.in_(ids)))
    texts = {chapter: (renamer.renamed(old.title), renamer.renamed(old.text)) for chapter, old in olds.items()}
    reword_chapters(changes, olds, texts, renamer.in_quotation)


def reword_chapters(
    changes: Changes,
    olds: Mapping[Chapter, Version],
    texts: Mapping[Chapter, tuple[str, str]],
    in_quotation: Callable[[str, str], str],
) -> None:
    """Give chapters new titles and texts that tell the same story, so that their memory moves over unread."""
    book = changes.book
    news = add_candidates(book, texts, origin="rename", author_id=changes.actor.person_id)
    values: dict[Versioned, Json] = {}
    successors: dict[int | None, tuple[str, int]] = {}
    for (chapter, old), new in zip(olds.items(), news, strict=True):
        new.rehearsal = old.rehearsal
        if chapter.current_version_id == old.id:
            read = {"remembered_version_id": new.id} if chapter.remembered_version_id == old.id else {}
            values[chapter], successors[old.id] = {"current_version_id": new.id, **read}, (old.text, new.id)
    for entry in book.all(select(Entry).where(Entry.version_id.in_(successors), Entry.status != Status.UNDONE)):
        text, version_id = successors[entry.version_id]
        values[entry] = {"version_id": version_id, "quotation": in_quotation(entry.quotation, text)}
    changes.update_many(values)


@batched("rename.aliases", 0)
def _rename_aliases(changes: Changes, ids: list[int]) -> None:
    book, renamer = changes.book, Renamer(changes.book, *changes.state["renamer"])
    for alias in sorted(book.get_many(Alias, ids), key=lambda alias: alias.id):
        _rename_alias(changes, alias, renamer.renamed(alias.name))
    # Published chapters still use the old name, and must still be known to mean this person.
    if changes.state["keeps_old_name"] and renamer.entity and not entities.find_alias(book, renamer.old):
        entities.add_alias(changes, renamer.entity, renamer.old, None, by_person=True)


def _rename_alias(changes: Changes, alias: Alias, name: str) -> None:
    entity, twin = changes.book.get(Entity, alias.entity_id), entities.find_alias(changes.book, name)
    if alias.by_person and alias.chapter_id:
        entities.rename_known_as(changes, alias, name)
    if entity.name == alias.name:
        changes.update(entity, name=name)
    if twin and twin is not alias:
        changes.update(twin, live=False)
    changes.update(alias, **entities.spelling_of(name))
