"""Find passages that state a superseded fact, by the words that set it apart from the current one.

It matches by words, so a summary or a passage can still bring an old value into a prompt, labelled with its chapter.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count

from sqlalchemy import Select, bindparam, or_, select

from core.book.scope import Book
from core.book.tables.entries import ACCOUNTS, Entry, Status, Subkind
from core.book.timeline import MOMENT, holder_of_slot
from core.db.list_parameter import among
from core.memory.entities import Names
from core.memory.recall import IS_STATE
from core.text.similarity import Former, former_wording, words_of
from core.text.strings import sentences_of

_MOST_SUPERSEDED = 300
# Spans are padded to a multiple of this, so that a few compiled queries serve any number of them.
_SPAN_STEP = 8

_CONTESTED = (
    select(Entry.entity_id, Entry.id, Entry.text, Entry.status, Entry.overruled, Entry.ends)
    .where(Entry.contested, Entry.starts <= MOMENT, Entry.subkind != Subkind.CLOCK, IS_STATE)
    # `+ 0` keeps SQLite on the index of the few contested entries, and off that of a protagonist's many.
    .where(or_(Entry.entity_id.is_(None), among(Entry.entity_id + 0, "subjects")))
)


# Its place among those noted, a wording, the entry that holds instead, and whether a person denied it.
_Noted = tuple[int, Former, int | None, bool]
# With the id and the main name of each whom it names.
_Sentence = tuple[str, list[tuple[int, str]]]


@dataclass(frozen=True)
class Verdict:
    # Without the sentences that say what a person has corrected or removed: those were never so.
    text: str
    # The entries that now hold in place of what it says.
    successors: list[int]


class StalePassages:
    """What is known at `moment` about some texts, which tell of these spans of story time."""

    def __init__(self, book: Book, texts: Sequence[str], spans: Collection[tuple[int, int]], moment: int) -> None:
        self._book, self._moment = book, moment
        self._sentences = self._read_sentences(texts)
        self._names = {one: name for text in texts for _, named in self._sentences[text] for one, name in named}
        # By subject, and then by a word that a sentence must have to say it, if there is one.
        self._formers: dict[int | None, dict[str, list[_Noted]]] = defaultdict(lambda: defaultdict(list))
        self._places = count()
        self._load_denied()
        if spans and self._names:
            self._load_superseded(spans)

    def judge(self, text: str) -> Verdict:
        """Return the verdict on one of the texts given to the constructor."""
        kept, successors = [], list[int | None]()
        for sentence, named in self._sentences[text]:
            said = self._said_in(sentence, [subject for subject, _ in named])
            successors += [successor for _, _, successor, _ in said]
            if not any(denied for *_, denied in said):
                kept.append(sentence)
        return Verdict("".join(kept).strip(), list(dict.fromkeys(filter(None, successors))))

    def _read_sentences(self, texts: Sequence[str]) -> dict[str, list[_Sentence]]:
        parted = {text: sentences_of(text) for text in texts}
        sentences = list(chain.from_iterable(parted.values()))
        names = Names(self._book, "\n".join(sentences), self._moment)
        named = iter([(one, names.by_entity[one]) for one in subjects] for subjects in names.in_each(sentences))
        return {text: [(sentence, next(named)) for sentence in own] for text, own in parted.items()}

    def _said_in(self, sentence: str, subjects: list[int]) -> list[_Noted]:
        groups = list(filter(None, map(self._formers.get, (None, *subjects))))
        words = words_of(sentence) if groups else frozenset()
        said = []
        for group in groups:
            suspects = chain(group.get("", ()), *map(group.__getitem__, words.intersection(group)))
            # The first test turns nearly all away, at a fraction of the cost of the second.
            said += sorted([one for one in suspects if one[1].own <= words and one[1].is_in(words)])
        return said

    def _note(self, subject: int | None, wording: str, present: str, successor: int | None, *, denied: bool) -> None:
        name = self._names[subject] if subject else ""
        former = former_wording(wording, present, name)
        self._formers[subject][max(former.own, default="")].append((next(self._places), former, successor, denied))

    def _load_denied(self) -> None:
        contested = self._book.execute(_CONTESTED, subjects=list(self._names), moment=self._moment).all()
        for subject, entry_id, text, status, overruled, ends in contested:
            if status == Status.FORGOTTEN:
                for wording in (text, *overruled):
                    self._note(subject, wording, "", None, denied=True)
            elif status == Status.ACTIVE:
                for wording in overruled:
                    self._note(subject, wording, text, entry_id if ends > self._moment else None, denied=True)

    def _load_superseded(self, spans: Collection[tuple[int, int]]) -> None:
        """Load only the superseded values that held when a text was written: a protagonist has thousands."""
        joined = _joined(spans)
        joined += joined[-1:] * (-len(joined) % _SPAN_STEP)
        edges = {f"first_{at}": first for at, (first, _) in enumerate(joined)}
        edges |= {f"last_{at}": last for at, (_, last) in enumerate(joined)}
        query = _superseded(len(joined))
        rows = self._book.execute(query, subjects=list(self._names), moment=self._moment, **edges).all()
        present = {entry.id: entry.text for entry in self._book.get_many(Entry, {row[2] for row in rows})}
        for subject, text, successor in rows:
            self._note(subject, text, present[successor], successor, denied=False)


@cache
def _superseded(spans: int) -> Select[int | None, str, int]:
    held_then = or_(
        *((Entry.starts <= bindparam(f"last_{at}")) & (Entry.ends >= bindparam(f"first_{at}")) for at in range(spans))
    )
    return (
        select(Entry.entity_id, Entry.text, holder_of_slot(Entry.slot, MOMENT))
        .where(among(Entry.entity_id, "subjects"), IS_STATE, Entry.status == Status.ACTIVE)
        .where(Entry.ends.between(bindparam("first_0"), MOMENT), held_then, Entry.subkind.not_in(ACCOUNTS))
        .limit(_MOST_SUPERSEDED)
    )


def _joined(spans: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1]:
            first, earlier_last = joined.pop()
            last = max(last, earlier_last)
        joined.append((first, last))
    return joined
