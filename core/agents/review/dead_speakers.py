"""Somebody whom memory has as dead, speaking in the narration's own present."""

import re
from collections.abc import Iterator

from core.agents.findings import Finding
from core.book.scope import Book
from core.book.scripts import script_of
from core.book.tables.entries import Entity, Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.llm.prompts.labels import LABELS
from core.memory.entities import aliases_of, named_in, occurrences
from core.memory.identities import Identities
from core.memory.outline import part_of_plan
from core.memory.recall import ground_rules, states_of
from core.memory.sheets.lines import is_death
from core.text.strings import fold, paragraphs_of

_LIFE = re.compile(r"生死|死活|存亡|死亡|下场|结局|^状态$|^现状$|^$|alive|dead|death|life|fate|^status$")
# After the name, with nothing between that would make it somebody else's death.
_DIED = (
    r"[^,。;的看见知听让使害杀打令目怕]{0,14}?(?:已死|死了|死去|死于|死在|身亡|去世|过世|丧命|阵亡|战死|病死|病逝"
    r"|溺亡|淹死|毙命|殒命|陨落|牺牲|自尽|遇害|被[^,。;]{0,8}(?:杀|[害毒打烧]死))"
    r"| (?:has |had |finally |later )?(?:died|is dead|was killed|was murdered|drowned)\b"
)
_DOUBTED = re.compile(
    r"[没未不]有?死|假死|诈死|装死|声称|以为|据说|传[言闻]|差点|险些|复活|还活着|[追暗刺]杀"
    r"|not dead|faked|claims|believe|rumou?r|nearly|almost"
)
_QUOTED = re.compile(r'“[^”]*”|「[^」]*」|"[^"]*"')
_SPEAKS = (
    r'[^,。;!?"的]{0,8}?(?:说|道|问|答|喊|叫|嚷|开口)'
    r"|(?: \w+ly)? (?:said|asked|replied|answered|shouted|whispered|called)\b"
)
_NOT_NOW = re.compile(
    r"[想记忆]起|记得|生前|曾|当年|那年|那时|从前|以前|当初|临[死终]"
    r"|遗[言书]|梦|信[里上中]|录音|[说问道]过|常说|总说|耳边|脑海|仿佛|幻"
    r"|remember|recall|once|used to|\bhad\b|dream|letter|recording|years ago"
)
# In such a book the dead may well talk, so it is only pointed out.
_HAUNTED = re.compile(
    r"鬼|魂|亡[者灵人]|死[者人去]|复活|还阳|阴[间阳]|ghost|spirit|undead|afterlife|the dead|are dead|resurrect"
)


def dead_speakers(book: Book, chapter: Chapter, text: str) -> Iterator[Finding]:
    paragraphs = paragraphs_of(text)
    script = script_of(book, text)
    # By paragraph: in a script its speaker, and in prose all of it.
    voiced = dict(
        script.speakers() if script else (one for one in enumerate(paragraphs) if _QUOTED.search(fold(one[1])))
    )
    spoken, speaks = "\n".join(voiced.values()), _is_named if script else _speaks
    people = [one for one in book.get_many(Entity, named_in(book, spoken, chapter.opens)) if one.kind == "person"]
    for person, (death, names) in deaths_among(book, people, chapter).items():
        if places := [index for index, line in voiced.items() if speaks(line, names)]:
            problem, fix = (LABELS.say(book.language, f"dead.{part}", name=person.name) for part in ("problem", "fix"))
            quotation, serious = paragraphs[places[0]], not _is_haunted(book, chapter)
            yield Finding(quotation, places[0], problem, fix, death.label, serious, "dead", also_in=tuple(places[1:]))


def deaths_among(book: Book, people: list[Entity], chapter: Chapter) -> dict[Entity, tuple[Entry, list[str]]]:
    """Those who are dead as the chapter opens, each with the entry that says so and their folded names."""
    states = states_of(book, dict.fromkeys((one.id for one in people), 40), chapter.opens)
    deaths, identities = {}, Identities(book, chapter.opens)
    for person in sorted(people, key=lambda one: one.id):
        mentions = [entry for entry in states[person.id] if _LIFE.search(fold(entry.attribute))]
        mentions = [entry for entry in mentions if not identities.is_unrevealed(entry)]
        names = [alias.folded for alias in aliases_of(book, [person.id], chapter.opens)] if mentions else []
        if death := next((entry for entry in mentions if _is_death(entry, names)), None):
            deaths[person] = death, names
    return deaths


def _is_death(entry: Entry, names: list[str]) -> bool:
    text = fold(entry.text)
    if entry.subkind == Subkind.STANDING:
        return is_death(entry)
    return not _DOUBTED.search(text) and any(re.search(f"{re.escape(name)}(?:{_DIED})", text) for name in names)


def _is_named(speaker: str, names: list[str]) -> bool:
    """Whether a script's speaker is that person, by a whole name or one word of it, as in MARA for Mara Voss."""
    return any(fold(speaker) in (name, name.split()[0]) for name in names)


def _speaks(paragraph: str, names: list[str]) -> bool:
    narration, speeches = _QUOTED.subn('"', fold(paragraph))
    if not speeches or _NOT_NOW.search(narration):
        return False
    for span in (span for name in names for span in occurrences(name, narration)):
        before, after = narration[: span.start].rstrip(), narration[span.stop :]
        is_subject = not before or not before[-1].isalnum() or before.isascii()
        if (is_subject and re.match(_SPEAKS, after)) or re.search(r'" (?:said|asked|replied)$', before):
            return True
    return False


def _is_haunted(book: Book, chapter: Chapter) -> bool:
    premises = [
        part_of_plan(book, Subkind.BRIEF),
        part_of_plan(book, Subkind.IDEA),
        *ground_rules(book, chapter.opens, 60),
    ]
    return any(_HAUNTED.search(fold(entry.text)) for entry in premises if entry)
