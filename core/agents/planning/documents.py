"""The world and the cast as text, and back again from the ways that people lay such notes out."""

import re

from core.agents.planning.design import Design, Line
from core.llm.prompts.labels import LABELS
from core.memory.entities import is_a_name
from core.text.errors import UserError
from core.text.strings import HAN, fold, paragraphs_of

_MARK = re.compile(r"^(?:#+\s*|[-*•·]\s+|[-•·](?=\D)|\d{1,3}[.、)）](?!\d)\s*)")
_LABELLED = re.compile(
    r"(?P<label>[^:：，,。.！？“\"]{1,40}?)\s*+(?:[（(](?P<other>[^()（）]+)[)）])?\s*+(?:：|:(?!\d\d))\s*(?P<text>.*)"
)
_NAME = (
    rf"[{HAN}]{{1,6}}(?:[·•][{HAN}]{{1,6}})+|[{HAN}]{{1,5}}"
    r"|[A-Z][\w'’.-]*(?: (?:[A-Z][\w'’.-]*|de|van|von|the|of)){0,4}"
)
_PERSON = re.compile(
    rf"(?P<name>{_NAME})\s*+(?:[（(](?P<aside>[^()（）]+)[)）])?\s*+(?:$|(?P<mark>[:：，,]|——|[–—-] )\s*(?P<text>.*))"
)
_SEPARATOR = re.compile(r"(?:(?<!\s)\s++)?[、,，/]\s*")


def _words(key: str) -> set[str]:
    return {word for language in LABELS.phrases for word in LABELS.say(language, f"document.{key}").split("|")}


def as_text(design: Design, part: str, language: str) -> str:
    def written(line: Line, with_subject: bool) -> str:
        label = " · ".join(filter(None, (line.subject if with_subject and line.attribute else "", line.attribute)))
        label = LABELS.say(language, "document.towards", label=label, other=line.other) if line.other else label
        return f"- {label and LABELS.say(language, 'about', about=label)}{' '.join(line.text.split())}"

    if part == "world":
        return "\n".join(written(line, with_subject=True) for line in design.lines)
    blocks = []
    for name, others in design.people.items():
        listed = LABELS.say(language, "separator").join(others)
        heading = LABELS.say(language, "document.person", name=name, others=listed) if others else name
        blocks.append("\n".join([heading, *(written(line, False) for line in design.lines if line.subject == name)]))
    return "\n\n".join(blocks)


def from_text(text: str, part: str, language: str, known: set[str]) -> Design:
    """Parse a person's text as the world or the cast. `known` are the names of the present cast."""
    design = _world(text) if part == "world" else _cast(text, language, known)
    if not design.lines:
        raise UserError("document_empty")
    return design


def _bare(line: str) -> str:
    return _MARK.sub("", line.replace("**", "")).strip()


def _line(text: str, subject: str = "") -> Line:
    found = _LABELLED.fullmatch(text)
    if not found or not found["text"]:
        return Line(text, subject=subject)
    owner, _, attribute = found["label"].rpartition(" · ")
    return Line(found["text"], attribute, subject or owner, found["other"] or "")


def _world(text: str) -> Design:
    lines, heading = [], ""
    for paragraph in paragraphs_of(text):
        bare = _bare(paragraph)
        if len(bare) <= 40 and (paragraph.startswith("#") or bare.endswith((":", "："))):
            heading = bare.rstrip(":：")
        elif bare:
            line = _line(bare)
            lines.append(line if line.attribute else Line(bare, heading))
    return Design(lines)


def _cast(text: str, language: str, known: set[str]) -> Design:
    design, name, identity = Design(), "", LABELS.say(language, "cast.identity")
    in_blocks, opens_block = bool(re.search(r"\n\s*\n", text.strip())), True
    for raw in map(str.strip, text.split("\n")):
        bare = _bare(raw)
        if not bare or fold(bare).strip(":") in _words("titles"):
            opens_block = True
            continue
        line = _line(bare, name)
        label = fold(line.attribute)
        introduced = label in _words("introductions") and (opens_block or not in_blocks or label in _words("names"))
        person = _PERSON.fullmatch(line.text if introduced else bare)
        is_detail = bool(name) and raw.startswith(("-", "*", "•", "·")) and not raw.startswith("**")
        if person and (introduced or _is_heading(person, opens_block, in_blocks, is_detail, known)):
            name, aside = person["name"], _line(person["aside"] or "")
            called = fold(aside.attribute) in _words("aliases") or all(
                len(one) <= 4 and not re.search(r"\d|岁|^[男女]$", one) for one in _SEPARATOR.split(aside.text)
            )
            design.people.setdefault(name, []).extend(filter(None, _SEPARATOR.split(aside.text)) if called else ())
            role = line.attribute if introduced and label not in _words("names") else ""
            told = LABELS.say(language, "comma").join(
                filter(None, (role, "" if called else person["aside"], person["text"]))
            )
            design.lines += [Line(told, identity, name)] if told else []
        elif not name:
            raise UserError("cast_unreadable", line=bare[:30])
        elif label in _words("aliases"):
            design.people[name] += filter(None, _SEPARATOR.split(line.text.rstrip("。.")))
        else:
            design.lines.append(line)
        opens_block = False
    described = {line.subject for line in design.lines}
    design.lines += [Line(name, subject=name) for name in design.people if name not in described]
    return design


def _is_heading(person: re.Match[str], opens_block: bool, in_blocks: bool, is_detail: bool, known: set[str]) -> bool:
    name = fold(person["name"])
    if name in _words("aspects") | _words("aliases") or not is_a_name(name) or name[0] in "他她它这那":
        return False
    if is_detail:
        return person["name"] in known and person["mark"] in (":", "：")
    return opens_block or person["name"] in known or not in_blocks
