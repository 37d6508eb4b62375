"""Changing a name or a phrase throughout the text, the aliases, memory and the outline, with no model."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml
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
from core.text.strings import HAN, has_chinese

_WORDED = ("text", "attribute", "hint", "giveaways", "known_to", "overruled")
_OF_THE_STORY = (Kind.CHARACTER, Kind.WORLD, Kind.FACT, Kind.PLOT, Kind.THREAD, Kind.SUMMARY, Kind.OUTLINE)
_LATIN_LETTER = rf"[^\W_{HAN}]"


@cache
def _name_lists() -> Json:
    return dict(yaml.safe_load(Path(__file__).with_name("names.yaml").read_text(encoding="utf-8")))


class Substitution:
    """Changes `old` to `new` in texts. Its pattern also finds the longer words that stay."""

    old: str
    new: str
    span: Span = None
    _pattern: re.Pattern[str]

    def stored(self) -> Json:
        """Return what a long change keeps, to make this again for each batch."""
        raise NotImplementedError

    def _replacement(self, found: str) -> str:
        return self.new if found == self.old else found

    def renamed(self, text: str) -> str:
        return self._pattern.sub(lambda match: self._replacement(match[0]), text)

    def mentions(self, text: str) -> tuple[list[re.Match[str]], list[str]]:
        """Return the mentions that change, and the longer words that do not."""
        matches = list(self._pattern.finditer(text))
        changed = [match for match in matches if self._replacement(match[0]) != match[0]]
        return changed, [match[0] for match in matches if self._replacement(match[0]) == match[0] != self.new]

    def in_entry(self, entry: Entry) -> Json:
        values = {name: self._in_value(getattr(entry, name)) for name in _WORDED}
        if (details := Details.of(entry)).title:
            details.title = self.renamed(details.title)
            values["details"] = details.stored()
        return {name: value for name, value in values.items() if value != getattr(entry, name)}

    def _in_value(self, value: Any) -> Any:
        return self.renamed(value) if isinstance(value, str) else list(map(self.renamed, value))

    def in_quotation(self, quotation: str, text: str) -> str:
        """Return a quotation as it stands in the changed text, also where a mention lies across one of its ends."""
        if not quotation or (start := text.find(quotation)) < 0:
            return self.renamed(quotation)
        end = start + len(quotation)
        pieces, at = [], start
        for match in self.mentions(text)[0]:
            if match.end() > start and match.start() < end:
                pieces += [text[at : match.start()], self._replacement(match[0])]
                at = match.end()
        return "".join(pieces) + text[at:end]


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

    def in_entry(self, entry: Entry) -> Json:
        """A rule such as "never write X" must go on saying X."""
        return super().in_entry(entry) if self._rewords_memory and entry.kind in _OF_THE_STORY else {}


class Renamer(Substitution):
    """Replaces one name in texts. `spared` are longer words that stay, and `included` ones that change after all."""

    def __init__(self, book: Book, old: str, new: str, spared: Collection[str], included: Collection[str]) -> None:
        self.old, self.new, self.spared, self.included = old, new, spared, included
        self.entity = entities.find_entity(book, old)
        self._check(book, [*spared, *included])
        others = select(Alias.name).where(Alias.live, Alias.name.contains(old, autoescape=True))
        known = book.all(others.where(Alias.entity_id != self.entity.id) if self.entity else others)
        # Where 阿沈 becomes 阿沈哥, those that already say so must not grow again.
        longer = {word for word in (*known, *spared, new) if old in word and word != old} - set(included)
        patterns = [_whole(word) for word in sorted(longer, key=len, reverse=True)]
        patterns += [f"{re.escape(old)}(?:{'|'.join(_name_lists()['endings'])})"] if has_chinese(old) else []
        self._pattern = re.compile("|".join([*patterns, _whole(old), _whole(old.upper())]))

    def _check(self, book: Book, exceptions: list[str]) -> None:
        for name in (self.old, self.new):
            if len(name) < 2 or "\n" in name or not entities.is_a_name(name):
                raise UserError("not_a_name", name=name)
        if self.old == self.new:
            raise UserError("same_name", name=self.old)
        # A name that is nobody's may become somebody's, as when one is left over from a renaming that was undone.
        if self.entity and (holder := entities.find_entity(book, self.new)) and holder is not self.entity:
            raise UserError("name_in_use", name=self.new, other=holder.name)
        if stray := next((word for word in exceptions if self.old not in word or word == self.old), None):
            raise UserError("not_a_longer_name", word=stray, name=self.old)

    def _replacement(self, found: str) -> str:
        if found == self.old or found in self.included:
            return found.replace(self.old, self.new)
        return self.new.upper() if found == self.old.upper() else found

    def stored(self) -> Json:
        return {"renamer": [self.old, self.new, list(self.spared), list(self.included)]}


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
    # A mention in its context, for each character or word that follows the name, and how often that does.
    samples: dict[str, str] = field(default_factory=dict)
    followers: Counter[str] = field(default_factory=Counter)
    # Full names that end in it, and change with it.
    with_surnames: Counter[str] = field(default_factory=Counter)

    def doubtful_first(self) -> list[str]:
        """Return the samples, led by those where an unusual character follows the name, as in a longer name."""
        followers = [follower for follower, _ in self.followers.most_common()]
        followers.sort(key=lambda follower: not follower.isalpha() or follower in _name_lists()["followers"])
        return [self.samples[follower].strip() for follower in followers]

    @property
    def size(self) -> int:
        return sum(self.chapters.values()) + len(self.entries) + len(self.aliases)


def chapters_naming(book: Book, renamer: Renamer) -> list[Chapter]:
    texts = texts_holding(book, renamer.old, Chapter.current_version_id.is_not(None))
    return [chapter for chapter, version in texts if renamer.mentions(f"{version.title}\n{version.text}")[0]]


def survey(book: Book, renamer: Substitution) -> Survey:
    found, reach = Survey(), 10 if has_chinese(renamer.old) else 30
    for chapter, version in texts_holding(book, renamer.old, *within(renamer.span)):
        text = f"{version.title}\n{version.text}"
        changed, spared = renamer.mentions(text)
        found.spared.update(spared)
        found.versions.append(version.id)
        found.emptied |= bool(changed) and not renamer.new.strip() and not renamer.renamed(version.text).strip()
        if changed:
            (found.published if chapter.published else found.chapters)[chapter.id] = len(changed)
        for match in [] if chapter.published else changed:
            before, after = text[max(0, match.start() - reach) : match.start()], text[match.end() : match.end() + reach]
            follower = after[:1] if has_chinese(renamer.old) else "".join(after.split()[:1])
            found.followers[follower] += 1
            if before and before[-1] in _name_lists()["surnames"]:
                found.with_surnames[before[-1] + match[0]] += 1
            found.samples.setdefault(follower, before.split("\n")[-1] + match[0] + after.split("\n")[0])
    entries = book.all(select(Entry).where(Entry.status != Status.UNDONE).order_by(Entry.id))
    for entry in filter(renamer.in_entry, entries):
        found.entries.append(entry.id)
        found.standing[entry.kind] += entry.status in (Status.ACTIVE, Status.HELD)
    if not isinstance(renamer, Renamer):
        return found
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
