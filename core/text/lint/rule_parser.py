"""Parsing a writer's rule into countable checks. A wrong ban is worse than none, so doubt gives none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from core.text.lint.catalogue import read, rules_for
from core.text.lint.page import Page
from core.text.lint.writer_rules import Check, MaxLength, Quota, Unit
from core.text.numbers import NUMBER, read_number
from core.text.strings import HAN, fold, has_chinese
from core.text.units import as_chapters

# Each quotation is set aside as one private-use character, so that nothing inside it is read as an instruction.
_FIRST_SLOT, _SLOTS = 0xE000, "\ue000-\uf8ff"
_SLOT = re.compile(f"[{_SLOTS}]")
_QUOTATION = re.compile(
    r"[“”\"]([^“”\"\n]+)[“”\"]|「([^」\n]+)」|『([^』\n]+)』|【([^】\n]+)】|`([^`\n]+)`"
    r"|(?<![A-Za-z])[‘']((?:[^‘’'\n]|['’](?=[a-z]))+)['’](?![A-Za-z])"
)
_BULLET = re.compile(r"^ *(?:[-*•·]|\d{1,2}[.、)]) *", re.MULTILINE)
_SENTENCE_END = re.compile(r"[。;!?\n]|(?<!\.)(?<! \d)\.(?![.\d])|(?<= \d)\.(?= [a-z]|$)")
_CLAUSE_END = re.compile(
    r",(?!\d{3})| (?:and|but) (?=no |never |don'?t |do not |avoid |keep )|(?= because |因为)"
    r"|(?<![段章句:]) (?:\d{1,2}[.、] ?)?(?=不要.|别[用写再]|禁[用止].|每[段章句].)"
)
# "Em dashes (—)": the example adds nothing.
_EXAMPLE = re.compile(r" ?\([-—.;:!?~]+\)")
_SPACE_BY_CHINESE = re.compile(rf" (?:(?![{HAN}a-z])|(?<![{HAN}a-z] ))|(?<=[a-z]) (?![a-z])|(?<![a-z]) (?=[a-z])")
_LONGEST_RULE = 6000
_LONGEST_BARE = {"zh": 10, "en": 6}


def checks_in(rule: str) -> list[Check]:
    """Return the countable checks in a rule, if any."""
    quotations: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        quotations.append(found[found.lastindex or 0])
        return chr(_FIRST_SLOT + len(quotations) - 1)

    text = as_chapters(fold(_QUOTATION.sub(set_aside, _SLOT.sub("", rule[:_LONGEST_RULE])))).replace("’", "'")
    reader = _Reader("zh" if has_chinese(text) and not re.match(r"\W*[a-z]+ [a-z]", text) else "en", quotations)
    sentences = _SENTENCE_END.split(reader.with_lists_joined(_BULLET.sub("", _EXAMPLE.sub("", text))))
    return list(dict.fromkeys(check for sentence in sentences for check in reader.sentence(sentence)))


class _Reader:
    def __init__(self, language: str, quotations: list[str]) -> None:
        self.language = language
        self.quotations = quotations
        self.grammar = read("grammar")[language]

    def pattern(self, form: str) -> re.Pattern[str]:
        return _pattern(self.language, form)

    def with_lists_joined(self, text: str) -> str:
        """Turn a list's commas, semicolons and line breaks into 、, so that it stays in one clause."""
        listed = self.pattern(r"((?:<list_heading>) ?:)\s*([^。!?]+)")
        text = listed.sub(lambda found: found[1] + self._joined(found[2]), text)
        return self.pattern(r"(<thing>) ?, ?(?:and |or )?(?=<thing>(?:$|[,、.;。\n]|<and>|<kind>))").sub(r"\1、", text)

    def _joined(self, items: str) -> str:
        """Join a list's items with 、, up to where another instruction begins."""
        parts = re.split(r"\s*(?:[,;\n]|\.(?: |$))\s*", items)
        instruction = self.pattern(r"(?:<filler>)*<ban>.{2}|.*(?:<most>|<exception>|<advice>)")
        stop = next((n for n, part in enumerate(parts) if n and instruction.match(part)), len(parts))
        return ",".join(["、".join(filter(None, parts[:stop])), *parts[stop:]])

    def sentence(self, sentence: str) -> Iterator[Check]:
        """Parse a sentence. A clause may inherit a scope (在对话里，…) or a topic (少用感叹号，每章最多三个)."""
        if self.pattern("<exception>").search(sentence):
            return
        carried, topic = "", ""
        for piece in _CLAUSE_END.split(sentence):
            clause = self._trimmed(piece)
            if not clause:
                continue
            if not self._scoped(clause)[0]:
                carried = clause
                continue
            if topic and self.pattern("(?:<ban>)<verb>(?: it| them)?").fullmatch(clause):
                clause = f"{clause.removesuffix(' it').removesuffix(' them')} {topic}"
            elif topic and self.pattern("<most> ?<number> ?(?:<times>|<unit>)<within>?").fullmatch(
                self._scoped(clause)[0]
            ):
                clause = f"{topic} {clause}" if self.language == "en" else topic + clause
            checks = self._clause(self._trimmed(f"{clause} {carried}"))
            if not checks and self.pattern("<condition>").search(clause):
                return
            yield from checks
            complaint = self.pattern("<complaint>").fullmatch(clause) or self.pattern("<about_length>").fullmatch(
                clause
            )
            topic = complaint["what"] if complaint else ""

    def _trimmed(self, clause: str) -> str:
        clause = " ".join(clause.split())
        if self.language == "zh":
            clause = _SPACE_BY_CHINESE.sub("", clause)
        clause = self.pattern("^(?:(?:<filler>)[: ]*)+").sub("", clause)
        return self.pattern("<end>$").sub("", clause, count=1)

    def _scoped(self, clause: str) -> tuple[str, dict[str, Any]]:
        """The clause without the words that say where it holds, and what they said."""
        scope = {}
        for field in ("layer", "place", "per"):
            for value, form in self.grammar[field].items():
                clause, found = self.pattern(form).subn("", clause, count=1)
                if found:
                    scope[field] = value
                    break
        return self._trimmed(clause), scope

    def _clause(self, clause: str) -> list[Check]:
        if (found := next(self._matches("lengths", clause), None)) and (limit := _number(found["number"])):
            unit: Unit = "zh" if found["zh"] else "en" if found.groupdict().get("en") else "sentences"
            if found["paragraph"] or unit != "sentences":
                return [MaxLength("paragraph" if found["paragraph"] else "sentence", limit, unit)]
        clause, scope = self._scoped(clause)
        for found in self._matches("quotas", clause):
            if (limit := _number(found["number"])) is not None:
                limit = max(limit - bool(found.groupdict().get("under")), 0)
                return [replace(quota, limit=limit, **scope) for quota in self._things(found["what"])]
        scope.pop("per", None)
        for found in self._matches("bans", clause):
            parts = found.groupdict()
            quotas = self._things(parts["what"]) if "what" in parts else self._unquoted(parts)
            if quotas:
                return [replace(quota, **scope) for quota in quotas]
        return []

    def _matches(self, kind: str, clause: str) -> Iterator[re.Match[str]]:
        return filter(None, (self.pattern(form).fullmatch(clause) for form in self.grammar[kind]))

    def _things(self, listed: str) -> list[Quota]:
        """Parse a list of quotations, and of marks by name or by example."""
        quotas = []
        for thing in self.pattern("<thing>").findall(listed):
            if not _SLOT.match(thing):
                quotas.append(Quota(mark=_mark_called(thing)))
                continue
            phrase = self.quotations[ord(thing) - _FIRST_SLOT].strip()
            # Of a mark's names, only the Chinese ones are never a word that somebody wants banned.
            if not re.search("[a-z]", fold(phrase)) and (mark := _mark_called(fold(phrase))):
                quotas.append(Quota(mark=mark))
            else:
                items = (item.strip().rstrip("。,") for item in re.split("[、/]", phrase))
                quotas += [Quota(item.removesuffix(".") if ".." not in item else item) for item in items if item]
        return [quota for quota in quotas if quota.mark or quota.phrase]

    def _unquoted(self, parts: dict[str, str]) -> list[Quota]:
        """Parse unquoted words, if the writer called them words or the checker knows them as stock phrases."""
        separator = r"[、/|]|(?<=\w\w)(?:和|或者?)(?=\w\w)| " if self.language == "zh" else r"[、/|]| (?:and|or) "
        items = [item.strip() for item in re.split(separator, parts.get("bare") or parts["stock"])]
        quotas = []
        for item in filter(None, (item.removeprefix("and ").removeprefix("or ") for item in items)):
            size = len(item.replace(".", "")) if has_chinese(item) else len(item.split())
            if self.pattern("<things>").fullmatch(item):
                quotas += self._things(item)
            elif self.pattern("<topics>|▢").search(item) or size > _LONGEST_BARE[self.language]:
                continue
            elif "bare" in parts or _is_stock(item):
                quotas.append(Quota(re.sub(r"\.{3,}", "……", item)))
        return quotas


def _is_stock(phrase: str) -> bool:
    if re.fullmatch(r"[a-z]{4,}ly|\w+\.{3,}\w+\.*", phrase):
        return True
    page = Page(phrase, "zh" if has_chinese(phrase) else "en")
    habits = (rule for rule in rules_for(page.language) if rule.patterns and rule.weight >= 1 and rule.group != "A")
    known = (where for rule in habits for where in rule.matches(page))
    return phrase in read("grammar")["stock"].split() or any(
        start == 0 and len(phrase) - end <= 2 for start, end in known
    )


def _number(typed: str) -> int | None:
    spelled: int | None = read("grammar")["numbers"].get(typed)
    return spelled or read_number(typed)


def _mark_called(name: str) -> str:
    return next((mark for mark, given in read("marks").items() if re.fullmatch(given["called"], name)), "")


@cache
def _pattern(language: str, form: str) -> re.Pattern[str]:
    grammar = read("grammar")
    marks = "|".join(given["called"] for given in read("marks").values())
    entries = {
        **grammar[language],
        "number": "|".join([NUMBER, *grammar["numbers"]]),
        # A bare colon or the like is the rule's own punctuation.
        "thing": f"▢|(?![:;!? ])(?>{marks})",
        "things": "<thing>(?:(?:<and>)?<thing>)*",
    }
    while (longer := re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{entries[name[1]]})", form)) != form:
        form = longer
    return re.compile(form.replace("[^▢", f"[^{_SLOTS}").replace("▢", f"[{_SLOTS}]"))
