"""Reading the sheets as they stood at a moment of story time."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import case, or_, select

from core.book.details import DueDetails, HoldingDetails, KnowledgeDetails
from core.book.scope import Book
from core.book.tables.entries import ACCOUNTS, LATEST, SHEET_LINES, Alias, Entity, Entry, Origin, Status, Subkind
from core.book.timeline import LIMIT, MOMENT, holds_at
from core.db.list_parameter import among
from core.llm.prompts.labels import LABELS
from core.memory.entities import Names
from core.memory.recall import IS_STATE, Labels
from core.memory.sheets.balances import Balance, balance_at
from core.memory.sheets.calendar import Today, read_date, today_at
from core.memory.sheets.figures import figures_in, written
from core.memory.sheets.scales import Scales
from core.memory.sheets.vocabulary import is_common_line, line_key, reads_as
from core.memory.sheets.wants import is_over

# A deadline this near, in story days, is urgent.
URGENT_DAYS = 3
# The states of a thing that has an owner besides its holder.
WITH_ANOTHER = ("lent", "pawned", "kept")
_MOST_READ, _MOST_DATED = 400, 60
# A sheet says for this long that a period is over. Beyond the second, a date would need its year.
_LAPSED_DAYS, _DATED_DAYS = 30, 300

_IS_OPEN = (Entry.subkind != Subkind.DEADLINE) | Entry.details["done"].as_boolean().is_not(True)
# Things, secrets and old debts pile up without end, so the oldest of those are what a limit cuts.
_EXPENDABLE = case(
    (Entry.subkind.in_((Subkind.STANDING, Subkind.AMOUNT)), 0),
    (Entry.subkind == Subkind.HOLDING, 2),
    ((Entry.subkind == Subkind.KNOWLEDGE) & Entry.details["knows"].as_boolean(), 2),
    else_=1,
)
_OF_PEOPLE = (
    select(Entry)
    .where(Entry.subkind.in_(SHEET_LINES), holds_at(MOMENT), _IS_OPEN)
    .where(
        or_(
            among(Entry.entity_id + 0, "people"),
            (Entry.subkind == Subkind.HOLDING) & among(Entry.other_entity_id + 0, "people"),
            (Entry.subkind == Subkind.HOLDING) & Entry.details["state"].as_string().in_(WITH_ANOTHER),
        )
    )
    .order_by(_EXPENDABLE, Entry.starts.desc(), Entry.id)
    .limit(LIMIT)
)
_OF_SUBKINDS = (
    select(Entry).where(among(Entry.subkind, "subkinds"), holds_at(MOMENT)).order_by(Entry.starts.desc()).limit(LIMIT)
)
_ATTRIBUTES = (
    select(Entry)
    .where(among(Entry.entity_id, "people"), IS_STATE, holds_at(MOMENT), Entry.attribute != "")
    .where(Entry.other_entity_id.is_(None), (Entry.subkind + "").in_(("", Subkind.STANDING)))
    .order_by(Entry.subkind == "", Entry.starts.desc(), Entry.id)
    .limit(LIMIT)
)


@dataclass(frozen=True)
class Line:
    # The entry that gives the line its present value.
    entry: Entry
    # The id of the entity on whose sheet it stands.
    person: int | None
    name: str
    value: str
    days_left: int | None = None
    # A sum of changes whose opening balance is unknown. An older plain fact may be the only word on that.
    is_partial: bool = False

    @property
    def part(self) -> str:
        return self.entry.subkind or Subkind.STANDING

    @property
    def lapses(self) -> bool:
        return self.part == Subkind.DEADLINE and DueDetails.of(self.entry).lapses

    @property
    def is_urgent(self) -> bool:
        return self.days_left is not None and self.days_left <= URGENT_DAYS and not self.lapses


def is_death(entry: Entry) -> bool:
    return line_key(entry.attribute) == "life" and entry.subkind == Subkind.STANDING and reads_as("dead", entry.text)


def ends_with_death(entry: Entry) -> bool:
    wants = reads_as("wants", entry.attribute) or entry.subkind == Subkind.DEADLINE
    return wants or line_key(entry.attribute) == "hurt"


def _is_passing(entry: Entry) -> bool:
    """Whether a plain fact is the model's note of something said or done. A sheet tells how a person stands."""
    is_extracted = entry.origin == Origin.EXTRACTION and not (entry.subkind or entry.vouched or entry.pinned)
    return is_extracted and not (is_common_line(entry.attribute) or reads_as("lasting", entry.attribute))


def leading_people(book: Book, limit: int) -> list[Entity]:
    """Return the people with the most current lines, and then those who were named first."""
    counts = Counter(book.all(select(Entry.entity_id).where(Entry.subkind.in_(SHEET_LINES), holds_at(LATEST))))
    people = book.all(
        select(Entity).where(Entity.kind == "person", Entity.id.in_(select(Alias.entity_id).where(Alias.live)))
    )
    return sorted(people, key=lambda person: (-counts[person.id], person.id))[:limit]


class Sheets:
    def __init__(self, book: Book, moment: int) -> None:
        self.book, self.moment, self.language = book, moment, book.language

    @cached_property
    def scales(self) -> Scales:
        return Scales(self.book, self.moment)

    @cached_property
    def today(self) -> Today:
        return today_at(self.book, self.moment)

    def current(self, *subkinds: str, limit: int = _MOST_READ) -> list[Entry]:
        """Return the newest lines of these kinds, on anybody's sheet."""
        return self.book.all(_OF_SUBKINDS, subkinds=list(subkinds), moment=self.moment, limit=limit)

    def entries_of(self, people: Collection[int]) -> list[Entry]:
        return self.book.all(_OF_PEOPLE, people=list(people), moment=self.moment, limit=_MOST_READ) if people else []

    def attributes_of(self, person: int) -> list[Entry]:
        """Return a person's standing attributes, with those from the cast and from ordinary facts."""
        return self.book.all(_ATTRIBUTES, people=[person], moment=self.moment, limit=_MOST_READ)

    def balance(self, entry: Entry) -> Balance:
        return balance_at(self.book, entry, self.moment, self.scales)

    def holders(self, holding: Entry) -> list[Entry]:
        """Return a thing's latest changes of hands, the newest first."""
        query = select(Entry).where(
            Entry.slot == holding.slot, Entry.status == Status.ACTIVE, Entry.starts <= self.moment
        )
        return self.book.all(query.order_by(Entry.starts.desc(), Entry.id.desc()).limit(20))

    def owner(self, holding: Entry) -> int | None:
        """Return who last held a thing as their own."""
        owned = (one for one in self.holders(holding) if HoldingDetails.of(one).state == "held")
        return next((one.other_entity_id for one in owned), None)

    def of(self, people: Sequence[int], besides: Sequence[Entry] = ()) -> list[Line]:
        """Return these people's lines, the most needed first. A thing among them gives the line of who holds it."""
        entries = list(dict.fromkeys([*self.entries_of(people), *besides, *self._advanced_ages(people)]))
        dead = {entry.entity_id for entry in entries if is_death(entry)}
        entries = [one for one in entries if not self._is_over(one)]
        lines = self.worded([one for one in entries if not (one.entity_id in dead and ends_with_death(one))])
        lines = [line for line in lines if line.person in people or line.entry.entity_id in people]
        return sorted(lines, key=lambda line: (not line.entry.subkind, SHEET_LINES.index(Subkind(line.part))))

    def _advanced_ages(self, people: Sequence[int]) -> list[Entry]:
        """Return the ages that the calendar has moved on. One in a plain fact would otherwise reach a prompt stale."""
        if self.today.day < self.today.year_length:
            return []
        ages = ([one for one in self.attributes_of(person) if line_key(one.attribute) == "age"] for person in people)
        return [found[0] for found in ages if found and self.age_by_calendar(found[0], self.today)]

    def age_by_calendar(self, entry: Entry, today: Today) -> str | None:
        """Word a stated age plus the whole years since, up to the person's death. None if it stands as stated."""
        if line_key(entry.attribute) != "age" or entry.pinned or today.day < today.year_length:
            return None
        said = Names(self.book, entry.text).without_people(entry.text)  # 张三 is no figure
        figures = figures_in(said, "岁") or figures_in(said)
        if len(figures) != 1 or reads_as("ageless", said):
            return None
        death = next(filter(is_death, self.attributes_of(entry.entity_id or 0)), None)
        until = today_at(self.book, death.starts) if death else today
        years = (until.day - today_at(self.book, entry.starts).day) // today.year_length
        return self._say("aged", age=written(figures[0] + years), text=entry.text, count=years) if years > 0 else None

    def sheet_of(self, person: int) -> list[Line]:
        """Return a person's whole sheet, with the attributes that the cast and ordinary facts give."""
        attributes = self.attributes_of(person)
        replaced = self.replaced(attributes)
        lines = self.of([person], [entry for entry in attributes if entry.id not in replaced])
        kept = {line_key(line.name) for line in lines if line.entry.subkind and not line.is_partial}
        lines = [line for line in lines if line.entry.subkind or line_key(line.name) not in kept]
        if kept:  # else plain facts are all that the book has, as one from before the sheets
            lines = [line for line in lines if not _is_passing(line.entry)]
        return sorted(lines, key=lambda line: SHEET_LINES.index(Subkind(line.part)))

    def replaced(self, entries: Sequence[Entry]) -> set[int]:
        """Return the ids of the entries that the sheets outdate, wants that are over among them."""
        return self._kept_as_lines(entries) | {one.id for one in entries if self._is_over(one)}

    def _is_over(self, entry: Entry) -> bool:
        return reads_as("wants", entry.attribute) and is_over(self.book, entry, self.moment, self.scales)

    def _kept_as_lines(self, entries: Sequence[Entry]) -> set[int]:
        """Return the ids of the model's plain facts about a thing's holder or a debt that the sheets now keep."""
        plain = [one for one in entries if one.attribute and not (one.subkind or one.vouched or one.pinned)]
        holds = [one for one in plain if reads_as("holds", one.text)]
        owes = [one for one in plain if reads_as("owes", one.attribute)]
        if not (holds or owes):
            return set()
        kept = self.current(Subkind.HOLDING, Subkind.DEBT)
        labels = Labels(self.book, kept)
        things = [labels.subject(one) for one in kept if one.subkind == Subkind.HOLDING]
        debts = [(one.entity_id, labels.other(one)) for one in kept if one.subkind == Subkind.DEBT]
        return {one.id for one in holds if any(thing in one.text for thing in things)} | {
            one.id for one in owes if any(debtor == one.entity_id and name in one.text for debtor, name in debts)
        }

    def deadlines(self) -> list[Line]:
        """Return everything that has a date to be met, the nearest first."""
        asked = {"moment": self.moment, "limit": _MOST_DATED}
        still_open = _OF_SUBKINDS.where(_IS_OPEN)
        kinds = (Subkind.DEBT, Subkind.DEADLINE)
        entries = [one for kind in kinds for one in self.book.all(still_open, subkinds=[kind], **asked)]
        debtors = {entry.entity_id for entry in entries if entry.entity_id}
        dead = {entry.entity_id for entry in self.entries_of(debtors) if is_death(entry)}
        lines = self.worded([entry for entry in entries if entry.entity_id not in dead])
        dated = [line for line in lines if line.days_left is not None or line.part == Subkind.DEADLINE]
        dated = [line for line in dated if not (line.lapses and (line.days_left or 0) < 0)]
        return sorted(dated, key=lambda line: (line.days_left is None, line.days_left or 0, line.entry.id))

    def worded(self, entries: list[Entry]) -> list[Line]:
        labels = Labels(self.book, entries)
        tracked = [one for one in entries if self.scales.tracks(one.subkind, one.attribute or labels.subject(one))]
        return [line for entry in tracked for line in self._lines_from(entry, labels)]

    def _lines_from(self, entry: Entry, labels: Labels) -> list[Line]:
        if entry.subkind in ACCOUNTS:
            return self._account(entry, labels)
        if entry.subkind == Subkind.HOLDING:
            return self._thing(entry, labels)
        if entry.subkind == Subkind.DEADLINE:
            return self._deadline(entry)
        if entry.subkind == Subkind.KNOWLEDGE:
            state = "knows" if KnowledgeDetails.of(entry).knows else "unaware"
            topic = self._say("name_of", name=labels.other(entry)) if entry.other_entity_id else entry.attribute
            return [Line(entry, entry.entity_id, self._say(f"heading.{state}"), topic)]
        return [Line(entry, entry.entity_id, entry.attribute, self._standing(entry))]

    def _standing(self, entry: Entry) -> str:
        """Word a standing value. A place says how old it is, since a story seldom tells of the way home."""
        is_place = line_key(entry.attribute) == "place" and entry.chapter_id and not entry.pinned
        if is_place and (days := self.today.day - today_at(self.book, entry.starts).day) > 1:
            return self._say("aside", text=entry.text, aside=self._say("days_ago", count=days))
        return self.age_by_calendar(entry, self.today) or entry.text

    def _deadline(self, entry: Entry) -> list[Line]:
        details, left = DueDetails.of(entry), self.today.days_left(entry)
        if details.done or (details.lapses and (left or 0) < -_LAPSED_DAYS):
            return []
        date = self._date_of(details, left)
        value = self._counted(self._say("deadline.set", when=date) if date else entry.text, left)
        value = self._say("lapsed") if details.lapses and (left or 0) < 0 else value
        return [Line(entry, entry.entity_id, entry.attribute, value, left)]

    def _date_of(self, due: DueDetails, left: int | None) -> str:
        """Return the date of what the story gave as "in three days", which is wrong by the next chapter."""
        today = self.today.date
        if read_date(due.when) or not (today and today.month) or left is None or abs(left) > _DATED_DAYS:
            return ""
        date = today.after(left)
        return self._say("date", month=date.month, day=date.day)

    def _account(self, entry: Entry, labels: Labels) -> list[Line]:
        balance = self.balance(entry)
        value = balance.worded(self.language)
        if entry.subkind == Subkind.AMOUNT:
            return [Line(entry, entry.entity_id, entry.attribute, value, is_partial=not balance.anchored)]
        if balance.is_settled:
            return []
        left = self.today.days_left(balance.dated) if balance.dated else None
        if balance.dated and (when := self._date_of(due := DueDetails.of(balance.dated), left) or due.when):
            value = self._say("due", text=value, when=when)
        name = self._say("owes", other=labels.other(entry), name=entry.attribute)
        return [Line(entry, entry.entity_id, name, self._counted(value, left), left)]

    def _thing(self, entry: Entry, labels: Labels) -> list[Line]:
        state, thing = HoldingDetails.of(entry).state, labels.subject(entry)
        if state not in ("held", *WITH_ANOTHER):
            return [Line(entry, None, thing, entry.text)]
        owner = self.owner(entry) if state != "held" else None
        whose = self._say("whose", owner=self.book.get(Entity, owner).name, text=entry.text) if owner else entry.text
        values = {entry.other_entity_id: whose, owner: entry.text}
        return [Line(entry, person, thing, value) for person, value in values.items() if person]

    def _counted(self, text: str, left: int | None) -> str:
        if left is None:
            return text
        count = self._say("days_left" if left > 0 else "overdue" if left else "today", count=abs(left))
        return self._say("aside", text=text, aside=count)

    def _say(self, key: str, **values: object) -> str:
        return LABELS.say(self.language, f"sheet.{key}", **values)
