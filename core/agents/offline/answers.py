"""The rehearsal's answers: stock sentences, filled with this book's own cast, plan and text."""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import yaml

from config.forms import split_locale
from core.agents.planning.brief import chapters_named_in
from core.agents.revision.impact_candidates import keywords
from core.db.base import Json
from core.memory.note_text import topic_of
from core.memory.secrets import MASK
from core.text.numbers import NUMBER, read_number
from core.text.strings import length_of, paragraphs_of, sentences_of, shorten
from core.text.terms import rewording

_REHEARSED_CHAPTERS = 600


@cache
def _stock(locale: str) -> Json:
    """Return the stock text in a form's terms, with the form's own in its place where it has any."""
    language, form = split_locale(locale)
    usual, own = Path(__file__).with_name(f"{language}.yaml"), form.folder / f"rehearsal.{language}.yaml"
    stock = {key: _reworded(part, rewording(locale)) for key, part in yaml.safe_load(usual.read_bytes()).items()}
    return stock | dict(yaml.safe_load(own.read_bytes()) if own.exists() else {})


def _reworded(part: Any, reword: Callable[[str], str]) -> Any:
    if isinstance(part, dict):
        return {reword(key): _reworded(one, reword) for key, one in part.items()}
    if isinstance(part, list):
        return [_reworded(one, reword) for one in part]
    return reword(part) if isinstance(part, str) else part


def _pattern(template: str) -> re.Pattern[str]:
    """Return a pattern that matches a stock sentence, whatever filled it."""
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^。.“”\\n]+?)", re.escape(template)))


class Improviser:
    """One method for each purpose of a request, named after it with an underscore."""

    def __init__(self, locale: str, material: Mapping[str, Any], asked: str, chance: random.Random) -> None:
        self.language, self.material, self.asked, self.chance = split_locale(locale)[0], material, asked, chance
        self.stock = _stock(locale)

    def _idea(self) -> str:
        return shorten(self.material.get("idea") or self.material["title"], 200).rstrip("。.")

    def _fill(self, template: str, cast: list[str], **values: object) -> str:
        first, second = self.chance.sample(cast, 2) if len(cast) > 1 else (cast[0], self.stock["stranger"])
        drawn = {name: self.chance.choice(self.stock[f"{name}s"]) for name in ("place", "thing", "hour")}
        return template.format_map({"a": first, "b": second, **drawn, **values})

    def brief_(self) -> Json:
        made = {name: text.format(idea=self._idea()) for name, text in self.stock["brief"].items()}
        said = " ".join([self.material["idea"], *self.material["answers"], self.material["revise"]])
        made["premise"] = self._revised(made["premise"])
        return made | {"chapters": chapters_named_in(said) or self.stock.get("chapters", _REHEARSED_CHAPTERS)}

    def _revised(self, text: str) -> str:
        """Mark where a revision would take effect, since the offline model cannot follow one."""
        wish = self.material["revise"]
        return self.stock["revised"].format(text=text, wish=shorten(wish, 100)) if wish else text

    def interview_(self) -> Json:
        rounds, brief = self.stock["rounds"][self.material["round"] - 1 :], self.stock["brief"]
        questions = (
            [{"question": question, "options": options} for question, options in rounds[0].items()] if rounds else []
        )
        return {"genre": brief["genre"], "style": brief["style"], "questions": questions}

    def volumes_(self) -> Json:
        lead = (self.material["cast"] or [self.stock["stranger"]])[0]
        stock = list(self.stock["volumes"].items())[: 1 if self.material["settled"] else None]
        volumes = [
            {
                "title": title,
                "chapters": self.stock.get("chapters", _REHEARSED_CHAPTERS) // len(self.stock["volumes"]),
                "story": story.format(a=lead),
                "goal": self.stock["goal"].format(a=lead),
            }
            for title, story in stock
        ]
        return {"ending": self._revised(self.stock["ending"].format(a=lead)), "volumes": volumes}

    def directions_(self) -> Json:
        cast = self.material["cast"][:3] or [self.stock["stranger"]]
        plans = self.chance.sample(self.stock["plans"], 3)
        return {"directions": [{"title": plan["title"], "story": self._fill(plan["beats"], cast)} for plan in plans]}

    def talk_(self) -> Json | str:
        """Choose a command by the form of the message alone."""
        message = self.material["message"]
        name = "ask" if message.rstrip().endswith(("?", "？")) else "answer" if self.material["interviewing"] else ""
        call = {"name": "run", "arguments": {"commands": [f"/{name} {{message}}"]}}
        return {"tool_calls": [call]} if name else str(self.stock["talk"])

    def brainstorm_(self) -> Json:
        subject, stock = self.material["subject"], self.stock["brainstorm"]
        cast = self.material["cast"][:3] or [self.stock["stranger"]]
        if subject == "names":
            forms = [
                stock["name"].format(given=one, family=other) for one in stock["given"] for other in stock["family"]
            ]
        else:
            forms = stock.get(subject) or [plan["beats"] for plan in self.stock["plans"]]
        texts = [self._fill(form, cast, idea=self._idea()) for form in self.chance.choices(forms, k=12)]
        tags = stock["tags"] if subject == "blurb" else self.material["threads"][:1]
        return {"choices": [{"text": text, "tags": tags} for text in texts]}

    def portrait_(self) -> Json:
        brief = self.stock["brief"]
        return {"premise": shorten(self.material["opening"], 150), "genre": brief["genre"]}

    def notes_(self) -> Json:
        """Take each labelled line or bullet as a fact, about whoever its note names, and a table's rows as threads."""
        made: Json = {"entities": [], "facts": [], "threads": []}
        for note in self.material["notes"]:
            named = re.search(r"(?:姓名|名字|[Nn]ame)\W+([^\n，,（(]+)", note["text"])
            subject = named[1].strip() if named else ""
            made["entities"] += [{"name": subject}] if subject else []
            for line, label, text in re.findall(
                r"^([-*] (?:([^:：\n]{1,12})[:：] ?)?(.+))", note["text"], re.MULTILINE
            ):
                made["facts"].append({"subject": subject, "attribute": label, "text": text, "quote": line})
            rows = re.findall(r"^(\| *([^|]+?) *\|.*?([^|]+?) *\|)$", note["text"], re.MULTILINE)
            if topic_of(note["title"]) == "future":
                made["threads"] += [{"name": name, "text": text, "quote": row} for row, name, text in rows[1:]]
        return made

    def analyse_(self) -> Json:
        return {"structure": self.stock["analysis"]}

    def world_(self) -> Json:
        rules = [{"topic": topic, "text": text} for topic, text in self.stock["world"].items()]
        rules[0]["text"] = self._revised(rules[0]["text"])
        return {"rules": rules}

    def cast_(self) -> Json:
        people = self.chance.sample(self.stock["people"], len(self.stock["roles"]))
        known = [person for name in self.material["cast"] for person in self.stock["people"] if person["name"] == name]
        people = [*known, *(person for person in people if person not in known)][: len(people)]
        lead = people[0]["name"]
        cast = [person | role for person, role in zip(people, self.stock["roles"], strict=True)]
        for person in cast[1:]:
            person["relations"] = [{"other": lead, "text": person["relation"].format(a=person["name"], b=lead)}]
        cast[0]["identity"] = self._revised(cast[0]["identity"])
        return {"cast": cast}

    def outline_(self) -> Json:
        cast = self.material["cast"][:3] or [self.stock["stranger"]]
        chapters: list[Json] = []
        for number in range(self.material["number"], self.material["number"] + self.material["count"]):
            plan = self.stock["plans"][(number - 1) % len(self.stock["plans"])]
            parts = self._fill("|".join(plan.values()), cast).split("|")
            made: Json = dict(zip(plan, parts, strict=True))
            scene = dict(zip(("want", "obstacle"), sentences_of(made["beats"]), strict=False))
            chapters.append(made | {"scenes": [scene | {"turn": made["hook"]}]} if "hook" in made else made)
        chapters[0]["beats"] = self._revised(chapters[0]["beats"])
        return {"chapters": chapters}

    def _cast_in(self, text: str) -> list[str]:
        named = [person["name"] for person in self.stock["people"] if person["name"] in text]
        return named or re.findall(r"\] ([^·:：→\n]{1,20}) · ", text)[:2] or [self.stock["stranger"]]

    def draft_(self) -> str:
        cast, number = self._cast_in(self.material["beats"] or self.asked), self.material["number"]
        opening = [self.stock["notice"], *paragraphs_of(self.material["beats"])[:1]]
        told = [self._fill(claim["sentence"], cast, number=number) for claim in self.stock["claims"]]
        return self._prose(opening, told, cast)

    def append_(self) -> str:
        return self._prose([self.stock["notice"]], [], self._cast_in(self.asked))

    def continue_(self) -> str:
        return self._prose([], [], self._cast_in(self.material["so_far"]))

    expand_ = continue_

    def tighten_(self) -> str:
        sentences = sentences_of(self.material["passage"])
        while len(sentences) > 1 and length_of("".join(sentences), self.language) > self.material["length"]:
            del sentences[len(sentences) // 2]
        return "".join(sentences)

    def style_(self) -> Json:
        return {"description": self.stock["style"]}

    def _prose(self, opening: list[str], told: list[str], cast: list[str]) -> str:
        paragraphs = [*opening, *told]
        deck: list[str] = []
        while length_of(" ".join(paragraphs), self.language) < self.material["length"] * 0.98 or not paragraphs:
            deck = deck if len(deck) >= 3 else self.chance.sample(self.stock["sentences"], len(self.stock["sentences"]))
            paragraph = self.stock["space"].join(self._fill(deck.pop(), cast) for _ in range(self.chance.randint(1, 3)))
            paragraphs.insert(self.chance.randint(len(opening), len(paragraphs)), paragraph)
        return "\n\n".join(paragraphs)

    def review_(self) -> Json:
        """Every third chapter gets a finding, so that repair can be seen at work."""
        slip = _pattern(self.stock["slip"]["sentence"]).search(self.material["text"])
        if not slip or self.material["number"] % 3:
            return {"findings": []}
        return {"findings": [{"quote": slip[0], "problem": self.stock["slip"]["problem"], "serious": True}]}

    def screen_(self) -> Json:
        return {"story": True}

    def repair_(self) -> Json:
        slip = self.stock["slip"]
        patches = []
        for finding in self.material["findings"]:
            text = self.material["paragraphs"][finding["paragraph"]].replace(MASK, "")
            mended = text.replace(slip["sentence"], slip["mended"])
            if mended == self.material["paragraphs"][finding["paragraph"]]:  # it cannot follow an instruction
                mended += self.stock["space"] + self.stock["patched"]
            patches.append({"paragraph": finding["paragraph"] + 1, "text": mended})
        return {"patches": patches}

    def extract_(self) -> Json:
        text = self.material["text"]
        body = [paragraph for paragraph in paragraphs_of(text) if paragraph != self.stock["notice"]]
        opening = sentences_of(body[0])[0].strip()
        cast = [name for name in self._cast_in(text) if name in text]
        extraction: Json = {
            "summary": shorten(body[0], 150),
            "entities": [{"name": name} for name in cast],
            "events": [{"text": opening, "quote": opening, "subject": cast[0] if cast else "", "turning_point": True}],
            "facts": [],
            "threads": [],
        }
        for claim in self.stock["claims"]:
            if "sheet" in claim and (found := _pattern(claim["sentence"]).search(text)):
                line = {name: value.format_map(found.groupdict()) for name, value in claim["line"].items()}
                extraction.setdefault("sheets", {})[claim["sheet"]] = [line | {"quote": found[0], "changed": True}]
            if "into" in claim and (found := _pattern(claim["sentence"]).search(text)):
                fields = {name: value.format_map(found.groupdict()) for name, value in claim["fields"].items()}
                fields |= {"quote": found[0], "changed": True}
                extraction[claim["into"]] = (
                    fields if claim["into"] == "time" else [*extraction.get(claim["into"], ()), fields]
                )
        return extraction | (self.roll_up_(extraction["summary"]) if self.material["ends_arc"] else {})

    def roll_up_(self, latest: str = "") -> Json:
        firsts = [sentences_of(summary)[0].strip() for summary in (*self.material["arc_summaries"], latest) if summary]
        arc = self.stock["space"].join(firsts[::3])
        return {"arc_summary": shorten(arc, 200), "book_summary": f"{self.material['book_summary'] or ''}{arc}"[-400:]}

    def research_(self) -> Json:
        """Pass the question to the first tool, and note the longest sentence that comes back."""
        tool, lookups = self.material["tools"][0], self.material["lookups"]
        if self.material["left"] and not lookups:
            arguments = dict.fromkeys(tool.parameters.get("required", []), self.material["question"])
            return {"tool_calls": [{"name": tool.name, "arguments": arguments}]}
        sentences = sentences_of("\n".join(lookup.text for lookup in lookups))
        quote = max(sentences, key=lambda sentence: length_of(sentence, self.language), default="").strip()
        notes = {"notes": [{"text": self.stock["noted"].format(text=quote), "quote": quote}] if quote else []}
        return {"tool_calls": [{"name": "write_notes", "arguments": notes}]} if self.material["left"] else notes

    def passage_(self) -> str:
        """Cut the passage or add stock sentences to it, since the offline model can follow a length and no more."""
        asked, space = self.material, str(self.stock["space"])
        comma, stop = ("；", "。") if self.language == "zh" else (";", ".")
        text, cast = "" if asked["ending"] or asked["others"] else str(asked["old"]), self._cast_in(self.asked)
        length = asked["length"] or asked["now"] + 1
        for sentence in cycle(self.chance.sample(self.stock["sentences"], len(self.stock["sentences"]))):
            if length_of(text, self.language) >= length:
                break
            # Run into the next, or a stock sentence that the chapter also has would be dropped as a repeat.
            text = f"{text}{space}{self._fill(sentence, cast).rstrip(stop)}{comma}".strip()
        if asked["length"] and not asked["ending"]:
            text = space.join((list(text) if self.language == "zh" else text.split())[:length])
        return text.rstrip(comma + stop) + stop

    def locate_(self) -> Json:
        if named := re.findall(rf"第({NUMBER})段|(?:¶|paragraph )(\d+)", self.material["instruction"]):
            return {"paragraphs": [read_number(zh or en) or 0 for zh, en in named], "craft": True}
        wanted = keywords(self.material["instruction"])
        shared = [len(wanted & keywords(paragraph)) for paragraph in self.material["paragraphs"]]
        return {"paragraphs": [shared.index(max(shared)) + 1], "craft": True}

    def changes_(self) -> Json:
        changes = self.material["passages"] or self.material["statements"]
        return {"changes": [one.model_dump() for one in changes if self.stock["patched"] not in one.now]}

    def impact_(self) -> Json:
        """Pick the few candidates that share the rarest words with what changed."""
        wanted = keywords("\n".join(one.was or one.now for one in self.material["changes"]))
        shared = [wanted & keywords(suspect["text"]) for suspect in self.material["suspects"]]
        spread = Counter(word for words in shared for word in words)
        scores = [sum(math.log(1 + len(shared) / spread[word]) for word in words) for words in shared]
        best = sorted((index for index, score in enumerate(scores) if score), key=lambda index: -scores[index])
        return {"affected": [{"id": f"S{index + 1}", "why": self.stock["shares_words"]} for index in best[:8]]}

    def reread_(self) -> Json:
        """Find nothing, since other words take understanding."""
        return {"affected": []}

    def compare_(self) -> Json:
        """Find nothing. The duplicates that code finds by their words are still merged."""
        return {"duplicates": [], "contradictions": []}
