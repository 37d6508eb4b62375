"""HEARTBEAT.md, read by rule: a line names one thing to look at, and may give its number."""

import re
from dataclasses import dataclass, field

from core.book.scope import Book
from core.memory.guidance.files import HEARTBEAT, read_file
from core.text.numbers import NUMBER, read_number
from core.text.strings import fold, paragraphs_of
from core.text.units import as_chapters


@dataclass(frozen=True)
class _Line:
    words: str
    usual: int
    most: int


# The first whose words are in a line is what the line means.
_LINES = {
    "threads": _Line("伏笔|坑|thread", usual=0, most=0),
    "absent": _Line("出场|露面|登场|出现|absent|appear", usual=20, most=100),
    "outline": _Line("大纲|细纲|outline", usual=5, most=500),
    "reserve": _Line("存稿|reserve", usual=2, most=365),
    "allowance": _Line("每天|每日|一天|a day|per day|daily", usual=1, most=10),
}
EVERY_LOOK = {name: line.usual for name, line in _LINES.items() if name != "allowance"}
_REFUSAL = re.compile(r"\W*(?:不用|不要|不必|不看|不再|别|无需|do not|don.t|never|no |ignore|skip)")
_COUNT = re.compile(rf"({NUMBER})\s*(?:章|天|次|条|chapter|day|time|card|reminder)|(twice)")


@dataclass
class Checklist:
    # The number that goes with each look: chapters, or days of reserve.
    looks: dict[str, int] = field(default_factory=dict)
    cards_a_day: int = _LINES["allowance"].usual
    unread: list[str] = field(default_factory=list)


def checklist_of(book: Book) -> Checklist:
    checklist = Checklist()
    for line in paragraphs_of(read_file(book, HEARTBEAT)):
        folded = fold(line)
        if line.startswith("#") or _REFUSAL.match(folded):
            continue
        name = next((name for name, known in _LINES.items() if re.search(known.words, folded)), None)
        if name is None:
            checklist.unread.append(line.lstrip("-*• "))
            continue
        counts = [2 if twice else read_number(typed) for typed, twice in _COUNT.findall(as_chapters(folded))]
        count = min(_LINES[name].most, _LINES[name].usual if not counts or counts[-1] is None else counts[-1])
        if name == "allowance" and re.search(r"最多|提醒|at most|remind|once|twice|times", folded):
            checklist.cards_a_day = count
        elif name == "allowance":
            checklist.unread.append(line.lstrip("-*• "))
        else:
            checklist.looks[name] = count
    return checklist
